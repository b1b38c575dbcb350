"""Every key that a GM can set under a game. One table serves scene files, forms and the `set` command."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import get_args

from topout_rules.core import (
    NO_DICE,
    RULE_SETS,
    UNDER,
    WHOEVER,
    Clock,
    Field,
    Goal,
    Group,
    Kind,
    Refusal,
    RollEach as RollEach,
    RopeHelp,
    RuleSet,
    Scope,
    TerrainName,
    Unit,
    WeatherName,
    by_key,
    fold,
    limits,
    listed,
    load_every_game,
    replace,
    require_at_most,
    rules_called,
    shown,
)
from topout_rules.fields import kinds, numbers, readers
from topout_rules.fields.failures import fail_field
from topout_rules.fields.sections import section_fields, way_fields
from topout_rules.fields.traits import SKILLS, bonus, conditions, skill_name
from topout_rules.fields.values import spellings, written

KINDS: tuple[Kind, ...] = get_args(Kind)
_NAME = Field("name", "Name", readers.text(required=True), main=True)


def game_name(value: object) -> str:
    return rules_called(readers.word(value)).name


def fields_of(rules: RuleSet, kind: Kind) -> Mapping[str, Field]:
    """The fields that this game uses for one kind of thing, by key."""
    return _fields(rules, tuple(RULE_SETS))[kind]


def fields_for(rules: RuleSet, kind: Kind, scope: Scope) -> list[Field]:
    """Those that a form asks for in this scope: "scene" or "play"."""
    return [field for field in fields_of(rules, kind).values() if field.scope in ("always", scope)]


def all_fields(rules: RuleSet, kind: Kind, wanted: Iterable[str] = ()) -> Mapping[str, Field]:
    """With the other games' fields too, which are accepted so that one file can serve several games.

    A `wanted` key that no game has so far is looked for in those of other packages, and of files.
    """
    if wanted and not set(wanted) <= set(spellings(all_fields(rules, kind).values())):
        load_every_game()
    return _all_fields(rules, kind, tuple(RULE_SETS.values()))


@cache
def _all_fields(rules: RuleSet, kind: Kind, games: tuple[RuleSet, ...]) -> Mapping[str, Field]:
    fields = dict(fields_of(rules, kind))
    for other in games:
        for field in fields_of(other, kind).values():
            if field.key in fields or field.key in (taken := spellings(fields.values())):
                continue
            if own := next(
                (one for one in fields.values() if one.path == field.path in ("target", "rope_target")), None
            ):
                fields[own.key] = replace(own, aliases=(*own.aliases, field.key))  # Another game's word for it.
            else:
                fields[field.key] = replace(
                    field,
                    read=numbers.length(rules.unit) if field.is_length else field.read,
                    aliases=tuple(alias for alias in field.aliases if alias not in taken),
                    path="other_games[]",
                    main=False,
                    # Only a creature keeps such a value, so only there can a sign adjust it.
                    is_quantity=field.is_quantity and kind in ("climber", "foe"),
                )
    return fields


@cache
def _fields(rules: RuleSet, game_names: tuple[str, ...]) -> dict[Kind, dict[str, Field]]:
    shared_house = (
        kinds.flag("rope_helps", "A rope helps", "it is easier to climb than the rock, and those at the top haul"),
        kinds.flag("one_roll", "One roll a turn", "one check stands for all of a turn's climbs"),
        kinds.length("tie_length", "Length of a tie", rules.unit, "a partner further off neither holds nor is pulled"),
        kinds.flag("stages", "Stages", "one check crosses any section that gives no number of checks"),
        *([_rope_target(rules)] if rules.surface_matters else []),
        Field(
            "fall_damage",
            "Fall damage",
            readers.optional(lambda value: readers.optional(numbers.dice)(value) or NO_DICE, ("", "usual")),
            "dice for any fall, none, or usual",
            write=lambda dice: "none" if dice == NO_DICE else str(dice),
            unset="usual",
        ),
        kinds.choice("roll_each", "Roll each", get_args(RollEach), "a section has one hard move, at its middle"),
        fail_field(rules),
    )
    return {
        "scene": by_key(_scene(rules, game_names)),
        "section": by_key(section_fields(rules)),
        "way": by_key(way_fields(rules)),
        "climber": by_key(_climber(rules)),
        "foe": by_key(_foe(rules) if rules.foes else ()),
        "house": by_key((*rules.house_fields, *shared_house)),
        "hazard": by_key(_HAZARD if rules.hazards else ()),
        "effect": by_key(_effect(rules)),
        "event": by_key((*_EVENT, *(field for field in _HAZARD if field.key in ("text", "section")))),
        "clock": by_key(clock_fields(rules.unit)),
    }


def _rope_target(rules: RuleSet) -> Field:
    return Field(
        f"rope_{rules.words.target.lower()}",
        f"Rope's {rules.words.target}",
        readers.optional(numbers.whole(-100, 1000), ("usual", *readers.NOTHING)),
        "for climbing the rope, or usual",
        path="rope_target",
        aliases=("rope_tn", "rope_dc"),
        is_quantity=True,
        is_secret=True,
        unset="usual",
    )


def _scene(rules: RuleSet, game_names: tuple[str, ...]) -> list[Field]:
    defences = Field(
        "defences",
        "Wall defences",
        readers.optional(readers.choices(tuple(rules.defences)), ("rolled",)),
        f"rolled, none, or any of {', '.join(rules.defences)}",
        ("rolled", "none", *rules.defences),
        scope="scene",
        is_open=True,
        unset="rolled",
    )
    return [
        Field("title", "Title", readers.text(120, required=True), main=True),
        Field("rules", "Rules", game_name, ", ".join(game_names), game_names, scope="scene", main=True),
        kinds.choice("goal", "Goal", get_args(Goal), "top or bottom", main=True),
        *([defences] if rules.defences else []),
        Field(
            "rope",
            "Rope",
            readers.optional(numbers.height(rules.unit)),
            'none, "top" or a height',
            ("none", "top"),
            scope="scene",
            is_open=True,
            is_length=True,
        ),
        kinds.flag("lead", "Lead", "the best climber goes first, and fixes a rope at each ledge"),
        kinds.flag("hide_targets", "Hide targets", f"the players see no {rules.words.target} and no odds"),
        kinds.choice("terrain", "Terrain", get_args(TerrainName), "what the players' page draws"),
        kinds.choice("weather", "Weather", get_args(WeatherName), "for the players' page: it changes no roll"),
    ]


def _creature(rules: RuleSet) -> dict[str, Field]:
    """What climbers and foes share."""

    unit, words, (favour, slight) = rules.unit, rules.words, rules.words.edges
    fields = (
        Field(
            "hp",
            "HP",
            readers.optional(numbers.whole(1, limits.POINTS)),
            "none: damage is only tallied",
            main=True,
            is_quantity=True,
        ),
        kinds.count(
            words.defence.lower(),
            words.defence,
            "what an attack must meet",
            high=1000,
            main=True,
            path="defence",
            aliases=("defence", "ac"),
        ),
        Field(
            "height",
            "Height",
            numbers.height(unit),
            f'{unit.plural} from the ground, or "top"',
            is_length=True,
            is_quantity=True,
        ),
        Field("way", "Way", readers.optional(readers.text()), "where the section has ways, or none", scope="file"),
        kinds.count("damage", "Damage", wears_off=True),
        kinds.count("temp_hp", "Temporary HP", "damage comes off it first"),
        Field("initiative", "Initiative", readers.optional(numbers.decimal(-1000, 1000)), "highest first, or none"),
        kinds.length("climb_speed", "Climb speed", unit, "a climb moves this far with no roll; 0 for none"),
        kinds.length("fly_speed", "Fly speed", unit, "a move goes this far with no roll; 0 for none"),
        kinds.flag("floats", "Floats", "falls do no damage"),
        SKILLS,
        Field(
            "conditions",
            "Conditions",
            partial(conditions, rules.conditions, skills=rules.skills),
            f'such as "Blessed +1 3 rounds; Dazed {slight}"',
            write=lambda held: "; ".join(map(words.influence, held)) or "none",
        ),
        Field(
            "bonus",
            "Next roll",
            partial(bonus, skills=rules.skills),
            f'"+2", "{favour}" or "{slight}"',
            write=words.influence,
            scope="play",
        ),
        replace(rules.turn.field, scope="play"),
    )
    return {field.path or field.key: field for field in fields}


def _climber(rules: RuleSet) -> list[Field]:
    shared = _creature(rules)
    hp, defence = shared.pop("hp"), shared.pop("defence")
    from_hazards = [
        kinds.count("penalty", "Waiting penalty", "spent by the next climb", scope="play", wears_off=True),
        kinds.flag("small_ledge", "On a small ledge", scope="play"),
    ]
    return [
        _NAME,
        *(field for field in rules.sheet_fields if field.main),
        hp,
        defence if rules.foes else replace(defence, scope="file", main=False),
        *(field for field in rules.sheet_fields if not field.main),
        kinds.flag("hands_free", "Hands free", "climbing needs both"),
        kinds.flag("uses_rope", "Uses rope"),
        *shared.values(),
        *(from_hazards if rules.hazards else [replace(field, scope="command") for field in from_hazards]),
    ]


def _foe(rules: RuleSet) -> list[Field]:
    unit, shared = rules.unit, _creature(rules)
    of_its_foe_part = (
        kinds.bonus("attack", "Attack", "added to the roll", main=True),
        Field("damage", "Damage", numbers.dice, 'dice, such as "2d6"', main=True, is_quantity=True),
        kinds.flag("ranged", "Ranged", "it reaches anybody"),
        kinds.length("reach", "Reach", unit, f"{unit.plural}, for a melee foe"),
        Field("ranged_attack", "Ranged attack", readers.optional(numbers.whole(-100, 100)), "beyond reach, or none"),
        Field("ranged_damage", "Ranged damage", readers.optional(numbers.dice), "dice, or none", is_quantity=True),
        kinds.flag("hidden", "Hidden", "the players learn of it when it acts"),
        kinds.count("attacks", "Attacks", "in a turn", 1, limits.ATTACKS),
        kinds.flag("chases", "Chases", "it climbs after the party, and can fall"),
        Field(
            "appears",
            "Appears",
            readers.optional(numbers.cue(unit)),
            '"round 3", a height that a climber reaches, or none',
            write=lambda cue: f"round {cue.round}" if cue.round else written(cue.height),
            is_length=True,
        ),
        kinds.flag("uses_rope", "Uses rope", "it climbs the rope, and is on it if it is cut"),
        kinds.flag("waits", "Waits", "it takes no turns until it is struck"),
        Field("alias", "Alias", readers.text(), "the name that the players see"),
    )
    own = [replace(field, path=f"foe.{field.key}") for field in of_its_foe_part]
    return [
        _NAME,
        shared.pop("height"),
        *(field for field in own if field.main),
        shared.pop("hp"),
        shared.pop("defence"),
        *(field for field in own if not field.main),
        replace(shared.pop("damage"), key="damage_taken", label="Damage taken", path="damage"),
        *(replace(field, main=False) for field in rules.sheet_fields if field.key in rules.require_foes().sheet_keys),
        *rules.require_foes().fields,
        *shared.values(),
    ]


_HAZARD = [
    _NAME,
    Field(
        "range",
        "Range",
        readers.optional(numbers.d100_range),
        'on the d100, such as "41-50", or none',
        write=lambda ends: f"{ends[0]}-{ends[1]}",
        main=True,
    ),
    Field("text", "Text", readers.prose, "read aloud when it comes; ¶ starts a paragraph"),
    Field(
        "section",
        "Section",
        readers.optional(readers.text()),
        "its name or number, or none for anywhere",
        write=lambda index: str(index + 1),
    ),
]


def _effect(rules: RuleSet) -> list[Field]:
    target, usual = rules.words.target, rules.skills.usual_target
    read_target, rolls = readers.optional(numbers.whole(-100, 1000)), rules.hazards.rolls if rules.hazards else ()
    own_target = Field(
        target.lower(), target, read_target, f"of the roll; {usual}", path="target", aliases=("tn", "dc")
    )
    return [
        kinds.choice("who", "Who", get_args(Group)),
        Field(
            "roll",
            "Roll to avoid it",
            lambda value: readers.optional(skill_name)(value) or "none",
            "any skill, or none",
            ("none", *rolls),
            is_open=True,
        ),
        *([] if usual is None else [own_target]),
        *(rules.hazards.effect_fields if rules.hazards else ()),
        Field("damage", "Damage", readers.optional(numbers.dice), "dice, or none"),
        kinds.flag("half", "Half on a success", "of the damage"),
        Field("penalty", "Penalty", readers.optional(numbers.dice), "dice that come off the next climb, or none"),
        kinds.flag("ledge", "Small ledge"),
        kinds.choice("rope", "On rope", get_args(RopeHelp)),
    ]


def no_use_for(rules: RuleSet, keys: Iterable[str]) -> str:
    """What the GM is told of keys that belong to other games."""
    return f"The {rules.name} rules have no use for {listed(keys)}."


GROUPS: tuple[str, ...] = get_args(Group)


def _group(value: object) -> str:
    typed = readers.text(2 * limits.NAME)(value)
    if typed[: len(UNDER)].lower() == UNDER:
        return UNDER + typed[len(UNDER) :].strip('"')
    return readers.choice((WHOEVER, *GROUPS, f"{UNDER}CLOCK"))(value)


def is_a_command(line: str) -> bool:
    """And not blank, or a comment."""
    return line.strip()[:1] not in ("", "#")


def _lines(value: object) -> tuple[str, ...]:
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Refusal('this must be a list of commands in quotes, as in ["tick Alarm", "say A bell rings."].')
    lines = [line for line in lines if is_a_command(line)]
    require_at_most(limits.EVENT_LINES, len(lines), "lines")
    return tuple(map(readers.text(limits.LINE), lines))


WHO = Field("who", "Who", _group, 'whoever set it off, a group, or "under CLOCK"', (WHOEVER, *GROUPS), is_open=True)
"""An event's effects have this in place of a hazard's."""


_EVENT = [
    Field("when", "When", readers.text(2 * limits.NAME, required=True)),
    Field("name", "Name", readers.text(), "optional"),
    Field("way", "Way", readers.optional(readers.text()), "only for those on it, or none"),
    kinds.flag("once", "Once", "only the first time"),
    kinds.flag("secret", "Secret", "only you are told of it"),
    Field("do", "Do", _lines, "commands, in which @who is whoever it catches", write="\n".join, path="lines"),
]
"""Besides its text, section and effects, which are as a hazard's. Its cause reads `when` further."""


def clock_fields(unit: Unit) -> list[Field]:
    return [
        _NAME,
        kinds.count("size", "Size", "the ticks that fill it", 1, limits.TICKS, main=True),
        kinds.count("ticks", "Ticks", "so far", high=limits.TICKS),
        kinds.flag("each_round", "Each round", "it ticks as a round closes"),
        kinds.flag("hidden", "Hidden", "the players know nothing of it"),
        kinds.length("rise", "Rise", unit, "water or fire stands this much higher at each tick; 0 for none"),
    ]


def checked_clock(clock: Clock, others: Iterable[Clock]) -> Clock:
    if any(other.id != clock.id and fold(other.name) == fold(clock.name) for other in others):
        raise Refusal(f"there is already a clock called {shown(clock.name)}. Give this one another name.")
    if clock.ticks > clock.size:
        raise Refusal(f"ticks: {clock.ticks} is more than its size. Give 0 to {clock.size}.")
    return clock
