"""Importing in mid-climb."""

from __future__ import annotations

from typing import TYPE_CHECKING

from topout.choices import Then
from topout.climb.intents import Perform
from topout.climb.session import Session
from topout.ui.screens.importing import ImportingScreen
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.questions import Menu
from topout.ui.screens.play.requests import Submit
from topout_rules import RuleSet, Table
from topout_rules.core.registry import rules_called
from topout_rules.scene.party import sheet_of

if TYPE_CHECKING:
    from topout.prepare.importing.creature import Import
    from topout.prepare.importing.review import Review


class ClimbImports(ImportingScreen):
    """The play screen's part in an import. A menu at the prompt gives way to one, and any other question does not."""

    session: Session
    prompt: ClimbPrompt

    @property
    def game_rules(self) -> RuleSet:
        return rules_called(self.session.state.rules)

    def is_for_a_field(self, text: str) -> bool:
        if isinstance(self.prompt.question, Menu):
            return super().is_for_a_field(text)
        return self.prompt.field.takes_paste(text)

    def begin_review(self, found: Import) -> tuple[str, Review]:
        from topout.prepare.importing.review import Review

        if isinstance(self.prompt.question, Menu):
            self.prompt.handle("escape")
        rules, state = self.game_rules, self.session.state
        return "Import into this climb", Review(rules, [sheet_of(rules, climber) for climber in state.climbers], state)

    def take_in(self, review: Review) -> Then:
        from topout.prepare.importing.applying import arrivals_of

        if (arrivals := arrivals_of(Table(self.session.state), review.creatures)).steps:
            self.prompt.follow(Submit(Perform(arrivals, app_rolls=True), prepares=True))
        return lambda: None if self.session.save_error else self.say_what_came(review)
