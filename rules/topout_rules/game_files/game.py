"""The game that any file makes, and its page of help."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, get_type_hints

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple

from topout_rules.core import (
    ANGLES,
    FEET,
    NO_CHECK,
    Board,
    Cell,
    Check,
    Column,
    Creature,
    Dice,
    Field,
    Foes,
    House,
    Influences,
    RuleSet,
    Section,
    Skills,
    TomlTables,
    Unit,
    as_markdown_text,
    capitalised,
    counted,
    figure,
    foe_part,
    listed,
    outcome_odds,
    paragraphs_of,
    replace,
)
from topout_rules.fields import kinds, numbers
from topout_rules.game_files.check import FileCheck, NamedResult, Rolling, dice_for
from topout_rules.game_files.formulas import DiceFormula
from topout_rules.games.common import Actions, net, rock_target, surface_slights, with_penalty

_VERTICAL = ANGLES.index("90°")


class SurfaceKeys(Struct, frozen=True):
    angles: tuple[int, ...]
    word: str = "Target"
    large_holds: int = 0
    condition: int | None = None
    """With none, each is a slight."""
    rope: int | None = None


class FileHouse(House, frozen=True, gc=False):
    hold_on_hit: bool = False


class _Sheet(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """Its stats are added for each game."""


@cache
def with_defaults(base: type[Struct], defaults: tuple[tuple[str, object], ...]) -> Any:
    """A subclass with these fields, which a forecast's other processes can make again."""
    types, pickled = get_type_hints(base), {"__reduce__": lambda self: (_made_again, (base, defaults, astuple(self)))}
    fields = [(key, types.get(key, int | float), default) for key, default in defaults]
    return defstruct(base.__name__, fields, bases=(base,), namespace=pickled)


def _made_again(base: type[Struct], defaults: tuple[tuple[str, object], ...], values: tuple[object, ...]) -> object:
    return with_defaults(base, defaults)(*values)


def stat_field(key: str, unit: Unit, is_whole: bool) -> Field:
    """`speed` is a length, as in every game, and so is converted with the wall."""
    label = capitalised(key.replace("_", " "))
    if key == "speed":
        return kinds.length(key, label, unit, f"in {unit.plural}", 0.1, main=True)
    return Field(key, label, (numbers.whole if is_whole else numbers.decimal)(-1000, 1000), main=True)


class FileGame(RuleSet[Any, Any]):
    stock: TomlTables
    """Its stock climbers with the unit of each length, so that they can be read before the game is known."""
    climbs_are_local = True
    house_fields = (kinds.flag("hold_on_hit", "Hold on when hit", "damage on the wall brings a hold check"),)

    def __init__(
        self,
        source: str,
        name: str,
        title: str,
        unit: Unit,
        stats: dict[str, float],
        surface: SurfaceKeys,
        rolling: Rolling,
        fall: DiceFormula,
        actions: int = 1,
        arms_reach: float | None = None,
        defence: int | None = None,
        help: str = "",
        credit: str = "",
        search: str = "",
    ) -> None:
        """All but the `source` is what its file says, once that has been read."""
        self.source, self.stats, self.surface, self.rolling, self.fall = source, stats, surface, rolling, fall
        in_feet, usual_target = unit == FEET, surface.angles[_VERTICAL]
        fields = kinds.on_sheet(*(stat_field(key, unit, isinstance(one, int)) for key, one in stats.items()))
        stat, usual_stat = fields[0], int(stats[fields[0].key])
        self.turn, self.sheet = Actions(actions), with_defaults(_Sheet, tuple(stats.items()))
        self.house = with_defaults(FileHouse, () if in_feet else (("tie_length", 15.0),))
        self.columns = (Column(stat.label, "What they climb with.", lambda _, one: Cell(figure(stat.value_in(one)))),)
        self.foes = Foes(
            self._attack_check,
            melee_reach=5.0 if in_feet else 1.5,
            sheet_keys=tuple(stats),
            stock=({"name": "Archer", "ranged": True, "hp": 10}, {"name": "Pursuer", "chases": True, "hp": 12}),
            usual_attack=usual_stat,
            judges_hits=False,
        )
        vars(self).update(  # A game in Python gives these for its whole class.
            name=name,
            title=title,
            short_title=name,
            search_words=search,
            unit=unit,
            words=rolling.words,
            sheet_fields=fields,
            skills=Skills({key: key for key in stats}, usual_target=usual_target, missing=usual_stat),
            results=tuple(one.by_itself for one in rolling.results),
            arms_reach=arms_reach or (10.0 if in_feet else 3.0),
            haul_distance=30.0 if in_feet else 10.0,
            usual_defence=max(0, usual_target) if defence is None else defence,
            notch=max(1, round((max(surface.angles) - min(surface.angles)) / len(ANGLES))),
            dice_show_target=any("target" in group.names for group in rolling.groups.values()),
            credits=(f"**{as_markdown_text(title)}:** {as_markdown_text(credit)}",) if credit else (),
            help="\n\n".join(
                [*map(as_markdown_text, paragraphs_of(help)), _in_brief(self, unit, actions), as_markdown_text(credit)]
            ),
        )

    def check(self, sheet: Struct, target: int, influences: Influences = (), attack: int | None = None) -> FileCheck:
        """With an `attack`, that takes the place of the first stat."""
        if self.dice_show_target:  # The pool is thrown first, so a die that is added is one more in it.
            influences = tuple(
                replace(one, modifier=one.modifier + one.dice.count, dice=None) if one.dice else one
                for one in influences
            )
        (modifier, edge), rolling, stat = net(influences), self.rolling, self.sheet_fields[0]
        stats = asdict(sheet) | ({} if attack is None else {stat.key: attack})
        numbers = (*stats.items(), ("stat", stats[stat.key]), ("edge", edge if rolling.names_edge else 0))
        dice, groups = dice_for(rolling, numbers, target - modifier)
        return FileCheck(
            dice,
            target,
            modifier,
            influences,
            rolling=rolling,
            groups=groups,
            numbers=numbers,
            skill=stat.label if attack is None else "Attack",
            more_throws=0 if rolling.names_edge else edge,
            is_attack=attack is not None,
        )

    def _attack_check(self, board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
        return self.check(foe.sheet, target.defence, influences, foe_part(foe).attack)

    def difficulty(self, house: FileHouse, section: Section, on_rope: bool) -> tuple[int, int]:
        surface, conditions = self.surface, len(section.conditions)
        target = rock_target(section, surface.angles, surface.large_holds)
        if on_rope:
            return (0 if surface.rope is None else min(target, surface.rope)), 0
        return (target, conditions) if surface.condition is None else (target + conditions * surface.condition, 0)

    def section_label(self, house: FileHouse, section: Section) -> str:
        """Where the usual target is 0, a target only shifts the roll, and no shift needs no label."""
        return (
            super().section_label(house, section)
            if self.skills.usual_target or self.difficulty(house, section, False)[0]
            else ""
        )

    def climb_check(
        self, board: Board, creature: Creature, section: Section, on_rope: bool, influences: Influences
    ) -> Check:
        if on_rope and self.surface.rope is None:
            return NO_CHECK
        target, slights = self.difficulty(self.house(), section, on_rope)
        surface = surface_slights(section) if slights else ()
        return self.check(creature.sheet, target, with_penalty(creature, influences) + surface)

    def distance(self, board: Board, creature: Creature, grade: int) -> float:
        return _distance(self, creature.sheet, min(grade, self.results[0].grade))

    def fall_damage(self, board: Board, creature: Creature, drop: float) -> Dice:
        return fall_from(self, creature.sheet, drop)

    def holds_on_when_struck(self, house: FileHouse) -> bool:
        return house.hold_on_hit


@lru_cache(maxsize=1024)
def fall_from(game: FileGame, sheet: Struct, drop: float) -> Dice:
    return game.fall(asdict(sheet) | {"stat": astuple(sheet)[0], "drop": drop})


@lru_cache(maxsize=1024)
def _distance(game: FileGame, sheet: Struct, grade: int) -> float:
    """For a climb that is not rolled. Where the throw would matter, it is the likeliest one on the easiest rock."""
    climbs = next(one.climbs for one in game.rolling.results if one.grade == grade and one.climbs)
    check = game.check(sheet, min(game.surface.angles))
    names: Mapping[str, float] = dict(check.numbers, target=check.target)
    if climbs.names <= names.keys():
        return max(0.0, float(climbs(names)))
    odds = {one.climbs: share for one, share in outcome_odds(check).items() if one.grade == grade and one.climbs}
    return max(odds, key=odds.__getitem__, default=game.require_foes().melee_reach)


# The page of help


def _in_brief(game: FileGame, unit: Unit, actions: int) -> str:
    rolling, surface, word = game.rolling, game.surface, game.surface.word
    dice = listed(f"`{group.text}` as `{name}`" for name, group in rolling.groups.items())
    angles = listed(f"{target} ({angle})" for target, angle in zip(surface.angles, ANGLES, strict=True))
    stats = listed(f"`{key}` ({figure(usual)})" for key, usual in game.stats.items())
    condition = "are a slight each" if surface.condition is None else f"add {surface.condition} each"
    edge = (
        "are `edge`, the one less the other"
        if rolling.names_edge
        else (
            "cancel, and each that is left is one more throw. "
            "The best result counts with favours, and the worst with slights"
        )
    )
    lines = (
        f"- **A turn** is {counted(actions, 'action')}, and a climb takes one.",
        f"- **The stats**, with their defaults, are {stats}. The first is `stat`, and a skill takes its place.",
        f"- **A check** rolls {dice}. The player calls out `{rolling.total.text}`. The first result that fits counts:",
        *(f"    - {_in_words(result, unit)}" for result in rolling.results),
        f"- **The {word}** is {angles}. Large holds add {surface.large_holds}. Smooth, wet, slick and loose holds "
        f"{condition}. Less any bonuses, it is `target`.",
        f"- **A rope** {'needs no roll' if surface.rope is None else f'is {word} {surface.rope} at most'}.",
        f"- **Favours and slights** {edge}.",
        f"- **A fall** is `{game.fall.text}` damage, where `drop` is in vertical {unit.plural}.",
        "- **A foe's attack** is the same check, with its attack as `stat`, against the climber's Defence.",
    )
    return "\n".join(lines)


def _in_words(result: NamedResult, unit: Unit) -> str:
    length = result.climbs or result.slips
    does = f"{'climbs' if result.climbs else 'slips'} `{length.text}` {unit.symbol}" if length else "stays"
    when = f"when `{result.when.text}`" if result.when else "otherwise"
    says = result.says and f", {as_markdown_text(result.says)}"
    return f"**{as_markdown_text(capitalised(result.name))}**, {when}: {'falls' if result.falls else does}{says}."
