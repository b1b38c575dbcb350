"""What a game's file comes to, for its author: tried on every kind of rock, and then its odds."""

from collections import Counter
from itertools import product

from topout_rules.core import (
    ANGLES,
    CONDITIONS,
    DEGREES,
    HOLDS,
    Influence,
    Refusal,
    RuleSet,
    Section,
    listed,
    outcome_odds,
)
from topout_rules.game_files.game import FileGame
from topout_rules.game_files.reading import Mistakes
from topout_rules.scene import Party, climbers_in


def review(game: RuleSet) -> list[str]:
    """Raises `Mistakes` for a formula that fails on a climber, some rock or an edge that any scene might have."""
    assert isinstance(game, FileGame)
    rocks = (Section(1, "", *rock) for rock in product(DEGREES, HOLDS, ((), CONDITIONS[:1], CONDITIONS[:2])))
    targets = {game.difficulty(game.house(), rock, on_rope)[0] for rock in rocks for on_rope in (False, True)}
    sheets = dict.fromkeys([game.sheet(), *(one.sheet for one in climbers_in(Party(None, game.stock), game))])
    seen, mistakes = set[str](), dict[str, str]()
    for sheet, target, edge in product(sheets, sorted(targets), (0, -1, 1)):
        try:
            seen.update(one.name for one in outcome_odds(game.check(sheet, target, (Influence(edge=edge),))))
        except Refusal as refusal:
            mistakes.setdefault(str(refusal).removesuffix(refusal.reason), str(refusal).removeprefix(f"{game.name}: "))
    if mistakes:
        raise Mistakes(list(mistakes.values()))
    names, stats = [one.name for one in game.results], listed(f"{key} {one:g}" for key, one in game.file.stats.items())
    rows = [["", game.words.target, *names, "Roll"]]
    for angle, target in zip(ANGLES, game.surface.angles, strict=True):
        check, odds = game.check(game.sheet(), target), Counter[str]()
        for outcome, share in outcome_odds(check).items():
            odds.update({outcome.name: share})
        rows.append([angle, str(target), *(f"{odds[name]:.2%}" for name in names), check.instruction()])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows)
    never = [f'The result "{name}" can never come, on any rock that was tried.' for name in names if name not in seen]
    return [f'{game.title} (rules = "{game.name}") is sound. With {stats}, on small holds:', *table, *never]
