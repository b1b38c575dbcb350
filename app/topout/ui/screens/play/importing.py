"""Importing in mid-climb."""

from topout.choices import Then
from topout.climb import Perform, Session
from topout.prepare.importing.applying import arrivals_of
from topout.prepare.importing.creature import Import
from topout.prepare.importing.review import Review
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.importing import Importer
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.questions import Menu
from topout.ui.screens.play.requests import Submit
from topout_rules import Table, rules_of, sheet_of


class ClimbImporter(Importer):
    """The play screen's part in an import. A menu at the prompt gives way to one, and any other question does not."""

    def __init__(self, screen: BaseScreen, session: Session, prompt: ClimbPrompt) -> None:
        super().__init__(screen, rules_of(session.state))
        self.session, self.prompt = session, prompt

    def is_for_a_field(self, text: str) -> bool:
        if isinstance(self.prompt.question, Menu):
            return super().is_for_a_field(text)
        return self.prompt.field.takes_paste(text)

    def begin_review(self, found: Import) -> tuple[str, Review]:
        if isinstance(self.prompt.question, Menu):
            self.prompt.handle("escape")
        rules, state = self.rules, self.session.state
        return "Import into this climb", Review(rules, [sheet_of(rules, climber) for climber in state.climbers], state)

    def take_in(self, review: Review) -> Then:
        if (arrivals := arrivals_of(Table(self.session.state), review.creatures)).commands:
            self.prompt.follow(Submit(Perform(arrivals, app_rolls=True), prepares=True))
        return lambda: None if self.session.save_error else self.say_what_came(review)
