"""The YAML of Obsidian's Fantasy Statblocks, written out as the stat block that it stands for."""

import re
from collections.abc import Iterator
from typing import Any

from topout.prepare.importing.d20 import ABILITIES
from topout.prepare.importing.text import without_links
from topout_rules import Refusal

_DEEPEST = 12
_FENCE = re.compile(r"^([> ]*+)(?:```|~~~)++ ?statblock *\n((?:(?![> ]*+(?:```|~~~)).*\n?)*+)", re.MULTILINE)
_PLUGIN_LINK = re.compile(r"<STATBLOCK-(\w+)-LINK>(?:[^<|]*\|)?([^<]*)<STATBLOCK-\1-LINK>")


def sources_in(text: str) -> list[str]:
    """Each `statblock` fence, or else a note's front matter, or else the text itself if it is such YAML."""
    fenced = [re.sub(rf"(?m)^{re.escape(quote)}", "", source) for quote, source in _FENCE.findall(text)]
    whole = re.split(r"(?m)^--- *$", text.strip().removeprefix("---"))[0]
    has_numbers = [source for source in fenced if _has_keys(source, "ac|armorclass|hp|health")]
    if not has_numbers and _has_keys(whole, "ac|armorclass") and _has_keys(whole, "stats|abilityMods|actions|attacks"):
        return [whole]
    if fenced and not has_numbers:
        raise Refusal("this statblock only names a creature that is kept elsewhere. Import that creature's own note.")
    return has_numbers


def _has_keys(source: str, keys: str) -> bool:
    return re.search(rf'(?m)^"?(?:{keys})"?:', source) is not None


def written_out(source: str) -> str:
    block = _loaded(without_links(_PLUGIN_LINK.sub(r"\2", source)))
    is_pathfinder = block.keys() & {"abilitymods", "attributes", "armorclass", "attacks"} and "stats" not in block
    return "\n".join(_pathfinder(block) if is_pathfinder else _fifth(block))


def _loaded(source: str) -> dict[str, Any]:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # It makes only text, lists and tables, whatever the tags.
    try:
        depth = 0
        for event in yaml.parse(source, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                raise Refusal("this statblock's YAML has aliases or deep nesting, which Topout does not read.")
        block = yaml.load(source, loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal(f"this statblock's YAML is damaged{f' at its line {mark.line + 1}' if mark else ''}.") from None
    if not isinstance(block, dict):
        raise Refusal("this statblock's YAML has no keys.")
    return {key.lower(): value for key, value in block.items()}


def _words(value: Any) -> str:
    """Any value on one line. Lists of bonuses come as pairs, as tables, or as names with descriptions."""
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if isinstance(value, dict):
        if "name" in value:
            return f"{_words(value['name'])} {_words(value.get('desc'))}"
        return ", ".join(f"{key} {_words(inner)}" for key, inner in value.items())
    return " ".join((value or "").split())


def _entries(value: Any) -> Iterator[dict[str, str]]:
    for entry in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(entry, list):
            entry = dict(zip(("name", "desc"), entry, strict=False))
        if isinstance(entry, dict):
            yield {key: _words(entry.get(key)) for key in ("name", "desc", "bonus", "damage")}


def _signed(figure: str) -> str:
    return f"+{figure}" if figure[:1].isdigit() else figure


def _six(value: Any) -> list[tuple[str, str]]:
    is_six = isinstance(value, list) and len(value) == len(ABILITIES)
    return list(zip(ABILITIES, map(_words, value), strict=True)) if is_six else []


def _fifth(block: dict[str, Any]) -> Iterator[str]:
    yield _words(block.get("name"))
    yield f"{_words(block.get('size')) or 'Medium'},"
    yield f"Armor Class {_words(block.get('ac'))}\nHit Points {_words(block.get('hp'))}"
    yield f"Speed {_words(block.get('speed'))}"
    yield " ".join(f"{ability.upper()} {score}" for ability, score in _six(block.get("stats")))
    yield f"Saving Throws {_words(block.get('saves'))}\nSkills {_words(block.get('skillsaves'))}\nSenses"
    for key in ("traits", "actions", "bonus_actions", "reactions", "legendary_actions"):
        yield key.replace("_", " ").title()
        yield from (f"{entry['name'].rstrip('.')}. {entry['desc']}" for entry in _entries(block.get(key)))


def _pathfinder(block: dict[str, Any]) -> Iterator[str]:
    level = re.search(r"-?[0-9]+", _words(block.get("level")))
    yield _words(block.get("name")) + (f" Creature {level[0]}" if level else "")
    yield _words(block.get("size")).title()
    yield _words(block.get("perception")) or f"Perception {_signed(_words(block.get('modifier')))}"
    yield f"Skills {_words(block.get('skills'))}"
    modifiers = ", ".join(f"{ability} {_signed(figure)}" for ability, figure in _six(block.get("abilitymods")))
    yield (modifiers or _words(block.get("attributes"))).title()
    armour = next(_entries(block.get("armorclass")), {}).get("desc") or _words(block.get("ac"))
    yield f"AC {armour}; {_words(block.get('saves')).title()}"
    health = (entry["desc"] for entry in _entries(block.get("health")) if entry["desc"])
    yield f"HP {_words(block.get('hp')) or next(health, '')}\nSpeed {_words(block.get('speed'))}"
    for strike in _entries(block.get("attacks")):
        damage = strike["damage"] and f"Damage {strike['damage']}"
        yield f"{strike['name']} {_signed(strike['bonus'])} {strike['desc']} {damage}"
