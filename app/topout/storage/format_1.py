"""States and log entries as format 1 stored them, read into today's shapes. Nothing writes these.

Format 1 gave every climber, and every scene's house rules, the keys of all three of its games.
"""

import re
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from topout_rules import Creature, Entry, RuleSet, State, Table
from topout_rules.core.creatures import Condition, Foe
from topout_rules.core.dice import Dice
from topout_rules.core.fields import with_values
from topout_rules.core.game_parts import Cost
from topout_rules.core.log import EntryKind
from topout_rules.core.registry import rules_called
from topout_rules.core.state import Effect, Goal, Hazard
from topout_rules.core.wall import Wall
from topout_rules.engine.sightings import name_for_players
from topout_rules.fields.catalogue import all_fields, fields_of
from topout_rules.fields.creatures import blank_creature

_DEFAULTS = {"athletics": 2, "speed": 6.0, "kit": False, "strength": 40, "constitution": 40, "agility": 40}
_DEFAULTS |= {"str_cdf": 0, "con_cdf": 0}
_VERDICT = re.compile(r": (−?-?\d+ against (?:TN |defence )?-?\d+.*)\.$")
_GM_DICE = ("foe", "harm", "hazard", "calm", "scene")
"""The kinds of entry whose dice may be a foe's or a hazard's."""


class _Stored(Struct, forbid_unknown_fields=True):
    pass


class _Climber(_Stored):
    name: str
    id: int
    athletics: int
    speed: float
    strength: int
    constitution: int
    agility: int
    hp: int | None
    defence: int
    kit: bool
    hands_free: bool
    uses_rope: bool
    height: float
    damage: int
    str_cdf: int
    con_cdf: int
    penalty: int
    spent: int
    small_ledge: bool
    conditions: tuple[Condition, ...]
    bonus: Condition | None


class _Foe(_Stored):
    name: str
    height: float
    attack: int
    damage: Dice
    ranged: bool
    reach: float
    hidden: bool
    countered: bool


class _House(_Stored):
    turn_seconds: int
    exertion: str
    angle_tn: tuple[int, ...]
    large_holds: int
    sp_metres: float
    sp_table: tuple[int, ...]
    recovery: tuple[int, ...]
    fall_die: int
    fall_metres: float


class _Effect(_Stored):
    who: str
    roll: str
    str_cdf: int
    con_cdf: int
    damage: Dice | None
    penalty: Dice | None
    ledge: bool
    rope: str


class _Hazard(_Stored):
    name: str
    range: tuple[int, int] | None
    text: str
    effects: tuple[_Effect, ...]


class _State(_Stored):
    title: str
    rules: str
    goal: Goal
    wall: Wall
    climbers: tuple[_Climber, ...]
    foes: tuple[_Foe, ...]
    rope: float | None
    defences: tuple[str, ...]
    house: _House
    hazards: tuple[_Hazard, ...]
    round: int
    last: int | None
    spikes_failed: bool
    next_id: int
    seed: int
    throws: int


class _Entry(_Stored):
    kind: str
    sentence: str
    working: str
    headline: str
    who: tuple[int, ...]
    secret: bool
    round: int


def decode_state(stored: bytes) -> State:
    old = msgspec.json.decode(stored, type=_State)
    rules = rules_called(old.rules)
    house_fields = fields_of(rules, "house")
    house = {key: value for key, value in asdict(old.house).items() if key in house_fields}
    table = Table(
        State(
            title=old.title,
            rules=old.rules,
            goal=old.goal,
            wall=old.wall,
            climbers=tuple(_climber(rules, climber) for climber in old.climbers),
            foes=tuple(_foe(rules, foe, -place) for place, foe in enumerate(old.foes, 1)),
            rope=old.rope,
            defences=old.defences,
            house=with_values(rules.house(), house_fields, house),
            hazards=tuple(_hazard(rules, hazard) for hazard in old.hazards),
            round=old.round,
            last=None if old.last is None else old.climbers[old.last].id,
            anchors_failed=old.spikes_failed,
            climbers_made=old.next_id,
            foes_made=len(old.foes),
            seed=old.seed,
        )
    )
    for climber in table.climbers:
        table.change(climber.id, turn_over=not table.can_afford(climber, Cost.CLIMB))
    for foe in table.foes:
        table.change(foe.id, turn_over=True)  # Foes had no turns, so theirs begin with the next round.
        if not foe.hidden:
            name_for_players(table, foe.id)
    return table.freeze(old.throws)


def _climber(rules: RuleSet, old: _Climber) -> Creature:
    values: dict[str, Any] = asdict(old)
    climber, own = replace(blank_creature(rules, "climber"), id=values.pop("id")), fields_of(rules, "climber")
    given = {key: value for key, value in values.items() if key in own or value != _DEFAULTS[key]}
    return with_values(climber, all_fields(rules, "climber"), given)


def _foe(rules: RuleSet, old: _Foe, id_: int) -> Creature:
    foe = Foe(old.attack, old.damage, ranged=old.ranged, reach=old.reach, hidden=old.hidden)
    return Creature(old.name, rules.sheet(), id_, foe, height=old.height, reacted=old.countered)


def _hazard(rules: RuleSet, old: _Hazard) -> Hazard:
    fields = fields_of(rules, "effect")
    effects = (with_values(Effect(), fields, {k: v for k, v in asdict(effect).items() if v}) for effect in old.effects)
    return Hazard(old.name, old.range, old.text, tuple(effects))


def decode_entry(stored: bytes) -> Entry:
    """Format 1 had one wording for everybody, so the players' is made by taking out what they may not know."""
    old = msgspec.json.decode(stored, type=_Entry)
    secret = old.secret or (old.kind == "foe" and old.sentence.startswith("The GM rules on"))
    entry = Entry(
        cast(EntryKind, old.kind),
        old.sentence,
        (old.working,) if old.working else (),
        old.headline,
        old.who,
        secret,
        old.round,
        has_own_brackets=old.working.startswith("("),
    )
    verdict = _VERDICT.search(old.sentence)
    if secret or not (verdict or old.working):
        return entry
    sentence = f"{old.sentence[: verdict.start()]}." if verdict else old.sentence
    details = () if old.kind in _GM_DICE else (*([verdict[1]] if verdict else []), *entry.details)
    return replace(entry, public=replace(entry, sentence=sentence, details=details))
