"""What formats 1 to 3 stored, read into today's shapes. Nothing writes these.

The entries of formats 2 and 3 have words where there is now data, and some of format 2's commands differ.
Format 1 gave every climber, and every scene's house rules, the keys of all three of its games.
"""

import re
from typing import Any

import msgspec

from topout_rules import (
    Condition,
    Cost,
    Creature,
    Dice,
    Effect,
    Entry,
    Fact,
    Foe,
    Hazard,
    Means,
    RuleSet,
    State,
    Table,
    all_fields,
    blank_creature,
    fields_of,
    name_for_players,
    replace,
    rules_called,
    stored,
    with_values,
)

_DEFAULTS = {"athletics": 2, "speed": 6.0, "kit": False, "strength": 40, "constitution": 40, "agility": 40}
_DEFAULTS |= {"str_cdf": 0, "con_cdf": 0}
_VERDICT = re.compile(r": (−?-?\d+ against (?:TN |defence )?-?\d+.*)\.$")
_GM_DICE = ("foe", "harm", "hazard", "calm", "scene")
"""The kinds of entry whose dice may be a foe's or a hazard's."""
_FOE_KEYS = ("attack", "damage", "ranged", "reach", "hidden")
_TYPES: dict[str, Any] = {"conditions": tuple[Condition, ...], "bonus": Condition | None}
_MEANS: dict[str, Means] = {"the rope": "rope", "a piton": "piton", "floating": "floating"}
_Values = dict[str, Any]


def state_of_format_1(data: bytes) -> State:
    """What has the same shape today is read as it stands, so a key that is not known is refused."""
    old = msgspec.json.decode(data, type=_Values)
    try:
        return _state(rules_called(old["rules"]), old)
    except (LookupError, AttributeError) as error:
        raise msgspec.ValidationError(f"{error!r} in a state of format 1") from None


def _state(rules: RuleSet, old: _Values) -> State:
    climbers = tuple(_climber(rules, climber) for climber in old.pop("climbers"))
    foes = tuple(_foe(rules, foe, -place) for place, foe in enumerate(old.pop("foes"), 1))
    hazards = tuple(_hazard(rules, hazard) for hazard in old.pop("hazards"))
    house = {key: value for key, value in old.pop("house").items() if key in fields_of(rules, "house")}
    old |= {"anchors_failed": old.pop("spikes_failed"), "climbers_made": old.pop("next_id"), "foes_made": len(foes)}
    old |= {"last": None if old["last"] is None else climbers[old["last"]].id, "climbers": [], "house": house}
    state = stored.decode_state(msgspec.json.encode(old))
    table = Table(replace(state, climbers=climbers, foes=foes, hazards=hazards))
    for climber in table.climbers:
        table.change(climber.id, turn_over=not table.can_afford(climber, Cost.CLIMB))
    for foe in table.foes:
        table.change(foe.id, turn_over=True)  # Foes had no turns, so theirs begin with the next round.
        if not foe.hidden:
            name_for_players(table, foe.id)
    return table.freeze(state.throws)


def _climber(rules: RuleSet, old: _Values) -> Creature:
    climber, own = replace(blank_creature(rules, "climber"), id=old.pop("id")), fields_of(rules, "climber")
    old |= {key: msgspec.convert(old[key], type_) for key, type_ in _TYPES.items()}
    given = {key: value for key, value in old.items() if key in own or value != _DEFAULTS[key]}
    return with_values(climber, all_fields(rules, "climber"), given)


def _foe(rules: RuleSet, old: _Values, id_: int) -> Creature:
    foe = msgspec.convert({key: old[key] for key in _FOE_KEYS}, Foe)
    return Creature(old["name"], rules.sheet(), id_, foe, height=old["height"], reacted=old["countered"])


def _hazard(rules: RuleSet, old: _Values) -> Hazard:
    effects = tuple(_effect(rules, effect) for effect in old.pop("effects"))
    return replace(msgspec.convert(old | {"effects": []}, Hazard), effects=effects)


def _effect(rules: RuleSet, old: _Values) -> Effect:
    old |= {key: msgspec.convert(old[key], Dice) for key in ("damage", "penalty") if old[key]}
    return with_values(Effect(), fields_of(rules, "effect"), {key: value for key, value in old.items() if value})


def entry_of_format_1(data: bytes) -> Entry:
    """Format 1 had one wording for everybody, so the players' is made by taking out what they may not know."""
    values = msgspec.json.decode(data, type=_Values)
    working, old = str(values.pop("working", "")), _with_data(msgspec.convert(values, Entry))
    secret = old.secret or (old.kind == "foe" and old.sentence.startswith("The GM rules on"))
    entry = replace(old, details=(working,) if working else (), secret=secret, has_own_brackets=working.startswith("("))
    verdict = _VERDICT.search(old.sentence)
    if secret or not (verdict or working):
        return entry
    sentence = f"{old.sentence[: verdict.start()]}." if verdict else old.sentence
    details = () if old.kind in _GM_DICE else (*([verdict[1]] if verdict else []), *entry.details)
    return replace(entry, public=replace(entry, sentence=sentence, details=details))


def entry_of_format_2_or_3(data: bytes) -> Entry:
    return _with_data(msgspec.json.decode(data, type=Entry))


def _with_data(entry: Entry) -> Entry:
    progress = entry.progress
    if progress:
        on_or_at = "on" if progress.place.startswith(("the ground", "the ledge")) else "at"
        progress = replace(progress, where=f"{on_or_at} {progress.place}")
    facts = tuple(_with_cause(fact, entry) if fact.by else fact for fact in entry.facts)
    public = entry.public and _with_data(entry.public)
    return replace(entry, progress=progress, facts=facts, public=public, gist=_gist(entry))


def _gist(entry: Entry) -> str:
    """Format 1 has no facts, so all that a recap can have of its falls is their headlines."""
    if entry.kind == "note":
        return entry.sentence.removeprefix("Note: ")
    if entry.kind == "clock":
        return entry.headline.rpartition(": ")[0]
    return entry.headline if entry.kind == "fall" and not entry.facts else ""


def _with_cause(fact: Fact, entry: Entry) -> Fact:
    """`by` held a creature's name, or else the words for what stopped a fall."""
    other = next((who for who in entry.who if who != fact.who), None)
    if other is None and fact.what == "saved" and entry.kind == "fall":
        return replace(fact, by="", means=_MEANS.get(fact.by, "reaction"))
    return replace(fact, by_id=other)


def update_attempt_of_format_2(attempt: dict[str, Any]) -> None:
    command = msgspec.msgpack.decode(attempt["command"], type=dict[str, Any])
    if command.get("type") == "TakeAction" and command.pop("name", None) == "rest":
        command["type"] = "Rest"
    elif command.pop("counter", False):
        command["type"] = "Counterattack"
        command.pop("on_its_turn", None)
    elif command.get("type") in ("RollTheRest", "Onward"):
        attempt["table_dice"] = False  # These asked for no rolls, so their answers hold none.
    attempt["command"] = msgspec.msgpack.encode(command)
