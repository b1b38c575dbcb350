"""Telling whose JSON this is."""

import json
from typing import Any

from topout.prepare.importing.characters.pathbuilder import read_build
from topout.prepare.importing.creature import Import
from topout.prepare.importing.d20 import PATHFINDER, squeezed
from topout_rules import Refusal, limits
from topout_rules.refusal import shown

_MOST_PARTS = 200_000
_NEEDS_AN_ENGINE = "holds no totals, and only its own rules engine can work them out"


def read_json(text: str) -> Import:
    if text.count("{") + text.count("[") > _MOST_PARTS:
        raise Refusal("this JSON holds far more than a character, and is not a Pathbuilder export.")
    try:
        # A copy from a web page or a chat can have line breaks inside its strings.
        data = json.loads(text, strict=False, object_pairs_hook=_Pairs)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"this JSON is damaged or cut short, at {place}. Export it again.") from None
    except (RecursionError, ValueError):
        raise Refusal("this JSON is nested too deeply, or has a huge number, for any character.") from None
    exports = data if isinstance(data, list) and not isinstance(data, _Pairs) else [data]
    if len(exports) > limits.CLIMBERS:
        raise Refusal(f"this lists more than {limits.CLIMBERS} things, which is the limit for climbers.")
    return Import(PATHFINDER, tuple(read_build(_build_in(export)) for export in exports or [None]))


class _Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, with any key that is there twice."""


def _build_in(export: Any) -> Any:
    keys = _keys_of(export)
    inner = _keys_of(keys.get("data") or keys.get("character"))
    for holder in (keys.get("build"), export):
        if {"abilities", "proficiencies", "attributes"} <= _keys_of(holder).keys():
            return _tidied(holder, 0)
    if "build" in keys:
        raise Refusal("this Pathbuilder export is not whole. Use Export JSON in Pathbuilder again.")
    if any(found.keys() & {"basehitpoints", "readonlyurl", "overridestats"} for found in (keys, inner)):
        raise Refusal(f"D&D Beyond's JSON {_NEEDS_AN_ENGINE}. Use Export to PDF on the character's page.")
    if "system" in keys or ("items" in keys and inner):
        raise Refusal(
            f"Foundry's JSON {_NEEDS_AN_ENGINE}. For 5e, use a filled-in PDF sheet, and for Pathfinder 2e, Export JSON "
            "in Pathbuilder. For a monster, paste its stat block."
        )
    raise Refusal("this JSON is not a Pathbuilder export, which is the only JSON that Topout reads.")


def _keys_of(value: Any) -> dict[str, Any]:
    return {squeezed(key): inner for key, inner in value[:200]} if isinstance(value, _Pairs) else {}


def _tidied(value: Any, depth: int) -> Any:
    """With its keys squeezed, which mends those that a copy broke with a space, and without its nulls."""
    if depth > 3 or not isinstance(value, list):
        return value
    if not isinstance(value, _Pairs):
        return [_tidied(item, depth + 1) for item in value[:1000]]
    table: dict[str, Any] = {}
    for key, inner in value[:1000]:
        tidy = _tidied(inner, depth + 1)
        if squeezed(key) in table and table[squeezed(key)] != tidy:
            raise Refusal(f"this JSON gives {shown(key)} twice, with different values. Export it again.")
        table[squeezed(key)] = tidy
    return {key: inner for key, inner in table.items() if inner is not None}
