"""What a game's file comes to, for its author: tried on every kind of rock, and then its odds."""

from collections.abc import Iterable
from itertools import product

from msgspec import Struct

from topout_rules.core import (
    ANGLES,
    CONDITIONS,
    DEGREES,
    HOLDS,
    Influence,
    Refusal,
    RuleSet,
    Scene,
    Section,
    listed,
    outcome_odds,
)
from topout_rules.game_files.game import FileGame, fall_from
from topout_rules.game_files.reading import Mistakes, game_held_as
from topout_rules.scene import Party, climbers_in


def try_out(scene: Scene) -> None:
    """Raises `Mistakes` for a formula that fails on this scene's climbers and wall."""
    game = game_held_as(scene.game)
    rocks = [rock for section in scene.wall.sections for rock in section.rocks]
    _results_seen(game, (one.sheet for one in scene.climbers), rocks, scene.wall.rise_to(scene.wall.top))


def _results_seen(game: FileGame, sheets: Iterable[Struct], rocks: Iterable[Section], drop: float = 0) -> set[str]:
    """Each place in the file is told of once."""
    targets = {game.difficulty(game.house(), rock, on_rope)[0] for rock in rocks for on_rope in (False, True)}
    seen, mistakes = set[str](), dict[str, str]()
    for sheet, target, edge in product(dict.fromkeys(sheets), sorted(targets), (0, -1, 1)):
        try:
            seen.update(one.name for one in outcome_odds(game.check(sheet, target, (Influence(edge=edge),))))
            for fallen in range(int(drop) + 1) if (target, edge) == (min(targets), 0) else ():
                fall_from(game, sheet, fallen)
        except Refusal as refusal:
            mistakes.setdefault(str(refusal).removesuffix(refusal.reason), str(refusal))
    if mistakes:
        raise Mistakes([one if drop else one.removeprefix(f"{game.name}: ") for one in mistakes.values()])
    return seen


def review(rules: RuleSet) -> list[str]:
    """Raises `Mistakes` for a formula that fails on a climber, some rock or an edge that any scene might have."""
    game = game_held_as(rules.source)
    rocks = (Section(1, "", *rock) for rock in product(DEGREES, HOLDS, ((), CONDITIONS[:1], CONDITIONS[:2])))
    stock = climbers_in(Party(None, game.stock), game)
    seen = _results_seen(game, [game.sheet(), *(one.sheet for one in stock)], rocks)
    names, stats = [one.name for one in game.results], listed(f"{key} {one:g}" for key, one in game.stats.items())
    rows = [["", game.words.target, *names, "Roll"]]
    for angle, target in zip(ANGLES, game.surface.angles, strict=True):
        check = game.check(game.sheet(), target)
        odds = (sum(share for one, share in outcome_odds(check).items() if one.name == name) for name in names)
        rows.append([angle, str(target), *(f"{share:.2%}" for share in odds), check.instruction()])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows)
    never = [f'The result "{name}" can never come, on any rock that was tried.' for name in names if name not in seen]
    return [f'{game.title} (rules = "{game.name}") is sound. With {stats}, on small holds:', *table, *never]
