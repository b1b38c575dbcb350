"""Characters that are imported on the start screen become a saved party, or update one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from topout.choices import Choice
from topout.prepare.housekeeping import free_party_name
from topout.prepare.importing.applying import namesake, save_in, save_in_party
from topout.prepare.importing.creature import Import
from topout.prepare.importing.review import Review
from topout.prepare.importing.wording import summary
from topout.storage.party_choice import load_party
from topout.storage.titles import rules_in, saved, title_in
from topout.ui.dialogs.text import TextDialog
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.importing import Source
from topout_rules import Refusal, RuleSet
from topout_rules.core.registry import default_rules, rules_called
from topout_rules.names import unused
from topout_rules.scene.party import climbers_in, names_in, sheet_of


def read_for_its_game(source: Source, chosen: RuleSet) -> Import:
    """Files are for their own game. A table is for the chosen one, unless its headings rule that out."""
    found = source(None)
    likely = rules_called(found.rules)
    fits_chosen = likely is default_rules() or likely.unit == chosen.unit
    return source(chosen) if found.is_guess and fits_chosen else found


class PartyReview(Review):
    """Against the saved party that holds most of these characters, or else the one in hand, if it is of their game."""

    def __init__(self, found: Import, in_hand: Path | None) -> None:
        rules, shared = rules_called(found.rules), {}
        for path in saved("parties"):
            with suppress(Refusal):  # The start screen says of a party that it cannot be opened.
                if rules_in(path) == rules.name:
                    names = names_in(load_party(path))
                    shared[path] = sum(namesake(one, names) is not None for one in found.creatures), path == in_hand
        self.party = max((path for path in shared if any(shared[path])), key=shared.__getitem__, default=None)
        climbers = climbers_in(load_party(self.party), rules) if self.party else ()
        super().__init__(rules, [sheet_of(rules, climber) for climber in climbers])
        self.title = f"Import into {title_in(self.party)}" if self.party else f"Import a party for {rules.title}"

    def ask_where_to_save(self, screen: BaseScreen, then: Callable[[Path, str], object]) -> None:
        """`then` takes the party's file, and the news."""
        found = Import(self.rules.name, tuple(self.creatures))

        def save_as(typed: str) -> Path:
            return save_in_party(free_party_name(typed), found)[0]

        def update(path: Path) -> None:
            then(path, summary(list(zip(found.creatures, save_in(path, found), strict=True))))

        def name_it() -> None:
            offer = unused("Party", map(title_in, saved("parties")))
            screen.ask(TextDialog("Name the party", save_as, offer), lambda path: then(path, "The party is saved."))

        if self.party:
            into = Choice(f"In {title_in(self.party)}", partial(update, self.party), "for every scene that names it")
            screen.menu("Save them where?", [into, Choice("As a new party", name_it)])
        else:
            name_it()
