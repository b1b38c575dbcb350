"""The list of games that are files, and making one's own."""

from collections.abc import Callable
from functools import partial

from topout.choices import Choice, Then
from topout.storage.games import SHIPPED, copy_game, game_files
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.base import BaseScreen
from topout_rules import RULE_SETS, RuleSet, load_every_game, rules_called

_ABOUT = "Type its dice, or the name of a game that rolls so."


def choose_another_game(screen: BaseScreen, choose: Callable[[str], object]) -> None:
    """The GM's own come first."""

    def take(rules: RuleSet) -> None:
        choose(rules.name)
        screen.say(f"{rules.title} is the game. {screen.keymap.labels['improvise']} improvises a wall for it.")

    def copy(rules: RuleSet) -> None:
        choose(rules_called((path := copy_game(rules)).stem).name)
        screen.say(f"Your game is {path}. Change it in any text editor, and try it with topout check {path.stem}")

    def rows(games: list[RuleSet], then: Callable[[RuleSet], None]) -> list[Choice[Then]]:
        return [Choice(one.title, partial(then, one), one.name, f"{one.name} {one.search_words}") for one in games]

    faults, files = load_every_game(), game_files()
    games = [RULE_SETS[name] for name in files if name in RULE_SETS and RULE_SETS[name].source]
    shipped = [one for one in games if files[one.name].parent == SHIPPED]
    make = Choice[Then]("Make my own", partial(screen.menu, "Start from", rows(shipped, copy)), "from a copy of one")
    choices = [*rows([one for one in games if one not in shipped] + shipped, take), make]
    screen.ask(Picker("Another game", choices, about=" ".join(faults) or _ABOUT), lambda then: then())
