"""The YAML of Obsidian's Fantasy Statblocks, which is written out and read as the stat block that it stands for."""

import re
from collections.abc import Iterator
from typing import Any

from topout.prepare.importing.creature import ABILITIES, FIFTH, ROLLS, Imported, Origin, Sourced, assumed
from topout.prepare.importing.monsters import blocks_5e, blocks_pf2e, srd
from topout.prepare.importing.monsters.stat_block import StatBlock, foe_of, name_from
from topout.prepare.importing.text import CONDITION, bare_words, without_links
from topout_rules import Refusal, replace, shown

_DEEPEST = 12
_FENCE = re.compile(r"^([> ]*+)(?:```|~~~)++ ?statblock *\n((?:(?![> ]*+(?:```|~~~)).*\n?)*+)", re.MULTILINE)
_PLUGIN_LINK = re.compile(r"<STATBLOCK-(\w+)-LINK>(?:[^<|]*\|)?([^<]*)<STATBLOCK-\1-LINK>")


def sources_in(text: str) -> list[str]:
    """Each `statblock` fence, or else a note's front matter, or else the text itself if it is such YAML."""
    fenced = [re.sub(rf"(?m)^{re.escape(quote)}", "", source) for quote, source in _FENCE.findall(text)]
    whole = re.split(r"(?m)^--- *$", text.strip().removeprefix("---"))[0]
    has_numbers = [source for source in fenced if _has_keys(source, "ac|armorclass|hp|health|extends")]
    if (
        not has_numbers
        and _has_keys(whole, "ac|armorclass|extends")
        and _has_keys(whole, "stats|abilityMods|actions|attacks|extends")
    ):
        return [whole]
    return has_numbers or fenced


def _has_keys(source: str, keys: str) -> bool:
    return re.search(rf'(?m)^"?(?:{keys})"?:', source) is not None


def foe_in(source: str) -> Imported:
    block = _loaded(without_links(_PLUGIN_LINK.sub(r"\2", source)))
    has_its_keys = block.keys() & {"abilitymods", "attributes", "armorclass", "attacks"} and "stats" not in block
    is_pathfinder = has_its_keys or re.search("(?i)pathfinder|pf2", _words(block.get("layout")))
    own = _pathfinder(block) if is_pathfinder else _fifth(block)
    base = _words(block.get("extends") or block.get("monster") or block.get("creature"))
    if not is_pathfinder and (names := [name for name in srd.search(base) if name.lower() == base.lower()]):
        return _extended(names[0], own, block)
    if own.values["ac"].value is None or own.values["hp"].value is None:
        elsewhere = f"builds on {shown(base)}, which is kept elsewhere. Import that creature's own note."
        raise Refusal(f"this statblock {elsewhere if base else 'lacks its AC or its HP.'}")
    return foe_of(replace(own, notes=(*own.notes, f"What it takes from {shown(base)} is left out.")) if base else own)


def _extended(name: str, own: StatBlock, block: dict[str, Any]) -> Imported:
    """What it takes from the SRD's monster is assumed, as the vault may have another of that name."""
    base, given = srd.stat_block(name), foe_of(own).values
    stated = {key: value for key, value in own.values.items() if value.value is not None}
    speeds = {key: value for key, value in given.items() if key.endswith("speed")}
    listed = {roll: bonus for roll, bonus in base.bonuses.items() if bonus.value != base.modifiers[ROLLS[FIFTH][roll]]}
    inherited = replace(base, attacks=(), save_attacks=()) if "actions" in block else base
    whole = replace(
        own,
        values=base.values | stated | speeds | {"name": _name({"name": name} | block)},
        size=own.size or base.size,
        attacks=inherited.attacks + own.attacks,
        save_attacks=inherited.save_attacks + own.save_attacks,
        notes=(*own.notes, *(f"{shown(key)} is not applied." for key in block if key.endswith(("-", "~")))),
        modifiers=base.modifiers | own.modifiers,
        bonuses=listed | own.bonuses,
    )
    foe, why = foe_of(whole), f"It is from the {name} of SRD 5.2.1, and your vault's may differ."
    taken = {
        key: assumed(value.value, why)
        for key, value in foe.values.items()
        if key != "name" and value != given.get(key) and value.origin is not Origin.ASSUMED
    }
    return replace(foe, values=foe.values | taken)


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
            return f"{_words(value['name'])} {_rejoined(value).get('desc', '')}"
        return ", ".join(f"{key} {_words(inner)}" for key, inner in value.items())
    return " ".join((value or "").split())


def _entries(value: Any) -> Iterator[dict[str, str]]:
    for entry in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(entry, list):
            entry = dict(zip(("name", "desc"), entry, strict=False))
        if isinstance(entry, dict):
            yield dict.fromkeys(("name", "desc", "bonus", "damage"), "") | _rejoined(entry)


def _rejoined(table: dict[str, Any]) -> dict[str, str]:
    """Between braces a comma ends a value, and YAML takes the words after it for a key with no value."""
    pairs: list[tuple[str, list[Any]]] = []
    for key, value in table.items():
        if pairs and value == "" and not re.fullmatch(r"\w*[^\W\d]", key):
            pairs[-1][1].append(key)
        else:
            pairs.append((key, [value]))
    return {key: _words(parts) for key, parts in pairs}


def _by_ability(value: Any) -> dict[str, Any]:
    return dict(zip(ABILITIES, value, strict=True)) if isinstance(value, list) and len(value) == len(ABILITIES) else {}


def _text(*lines: tuple[str, Any]) -> str:
    """Each is a label and its value. One with no value is left out."""
    return bare_words("\n".join(f"{label} {words}" for label, value in lines if (words := _words(value))))


def _skills(value: Any) -> str:
    """A bonus for some occasion may be a key of its own, as in `to Climb: 8`."""
    return re.sub(rf", ({CONDITION}[A-Za-z ]*) \+?([0-9]+)", r" (+\2 \1)", _words(value))


def _fifth(block: dict[str, Any]) -> StatBlock:
    text = _text(
        ("Armor Class", block.get("ac")),
        ("Hit Points", block.get("hp")),
        ("Speed", block.get("speed")),
        *((ability.upper(), score) for ability, score in _by_ability(block.get("stats")).items()),
        ("Saving Throws", block.get("saves")),
        ("Skills", _skills(block.get("skillsaves"))),
    )
    for key in ("traits", "actions", "bonus_actions", "reactions", "legendary_actions"):
        entries = [*_entries(block.get(key)), *_entries(block.get(f"{key}+"))]
        text += f"\n{key.replace('_', ' ').title()}\n" + _text(
            *((f"{one['name'].rstrip('.')}.", one["desc"]) for one in entries)
        )
    return blocks_5e.read_block(_name(block), _words(block.get("size")).title(), text)


def _pathfinder(block: dict[str, Any]) -> StatBlock:
    level = re.search(r"-?[0-9]{1,2}", _words(block.get("level")))
    above = _text(
        ("", _words(block.get("size")).title()),
        ("", block.get("perception")),
        ("Perception", block.get("modifier")),
        ("", _by_ability(block.get("abilitymods")) or block.get("attributes")),
        ("Skills", _skills(block.get("skills"))),
    )
    armour = next(_entries(block.get("armorclass")), {}).get("desc") or _words(block.get("ac"))
    health = (entry["desc"] for entry in _entries(block.get("health")) if entry["desc"])
    below = _text(
        ("AC", f"{armour}; {_words(block.get('saves'))}"),
        ("HP", block.get("hp") or next(health, "")),
        ("Speed", block.get("speed")),
        *(
            (
                one["name"],
                re.sub("^(?=[0-9])", "+", one["bonus"])
                + f" {one['desc']} {one['damage'] and 'Damage'} {one['damage']}",
            )
            for one in _entries(block.get("attacks"))
        ),
    )
    return blocks_pf2e.read_block(_name(block), int(level[0]) if level else None, above, below)


def _name(block: dict[str, Any]) -> Sourced:
    return name_from(_text(("", block.get("name"))), True)
