"""Stat blocks in the layouts of SRD 5.1 and SRD 5.2."""

import re
from collections.abc import Iterator
from itertools import pairwise

from topout.prepare.importing.creature import Value, assumed
from topout.prepare.importing.d20 import ABILITIES, FIFTH, modifier_of
from topout.prepare.importing.monsters.attacks_5e import NUMBER_WORDS, attacks_in, save_attacks_in
from topout.prepare.importing.monsters.stat_block import (
    BONUS,
    LONGEST,
    SIZES,
    StatBlock,
    list_after,
    listed_skills,
    listed_speeds,
    name_from,
    number,
)
from topout.prepare.importing.text import on_one_line

_AC, _HP = r"(?:(?i:Armou?r ?Class)|\bAC)(?: \(AC\))?", r"(?:(?i:Hit ?Points)|\bHP)(?: \(HP\))?"
_SPEED = r"(?:Speed|SPEED):?\s?"
_GAP = rf"(?:(?!{_AC}:?\s?[0-9]).){{0,200}}?"
"""A web or a tentacle has an AC and HP of its own, and may stand just above the next monster's."""
_OPENING = re.compile(
    rf"{_AC}:?\s?[0-9]{_GAP}{_HP}\b(?::? [0-9]+ \([0-9]+d|{_GAP}{_SPEED}(?=[A-Za-z :]{{0,10}}[0-9]))", re.DOTALL
)
_SIZE_LINE = re.compile(rf"(?:Size:? )?({SIZES})\b[^.]{{0,120}}$", re.IGNORECASE)
_KINDS = "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead"
_NOT_A_NAME = re.compile(
    r"Legacy|Learn More|(?:Legacy ?)?This doesn.t reflect.*|Source\b.*"
    r"|(?:[A-Z][A-Za-z]{0,3}[A-Z](?:['’][0-9]{2})? ?)?p(?:age|g)?\.? ?[0-9]+"
    r"|X?MM(?:['’][0-9]{2})?|MPMM|VGM|MTF|SRD.*|\[!.*|(?:CR|Challenge) [0-9].*|[0-9,]+ XP|\W*"
)
_SOURCE_AFTER_NAME = re.compile(r" (?:Legacy\b.*|[A-Z][A-Za-z]{0,3}[A-Z](?:['’][0-9]{2})? p[0-9]+)$")
_LIST_ENDS = (
    "(?i:Saving|Skills|Damage|Condition|Senses|Languages|Challenge|Gear|Resist|Immun|Vulner|Profic|Passive|Speed|"
    "Actions|Traits)|CR"
)
_AFTERWORD = re.compile(r"^(?:Description|Comments|(?:Monster Tags|Variant):.*)$", re.MULTILINE)
_KEYWORDS = (
    *("Armor", "Class", "Points", "Speed", "Saving", "Throws", "Skills", "Senses", "Actions", "Multiattack"),
    *("Melee", "Ranged", "Weapon", "Spell", "Attack", "Hit", "attacks", "makes", "reach", "damage", "plus", "melee"),
    *NUMBER_WORDS[:8],
    *SIZES.split("|"),
)
_SPLIT_KEYWORD = re.compile(rf"\b(?:{'|'.join(' ?'.join(word) for word in _KEYWORDS)})\b")


def blocks_in(text: str) -> Iterator[StatBlock]:
    """`text` is bare words."""
    if not (re.search(_AC, text) and re.search(_HP, text)):
        return
    text = _SPLIT_KEYWORD.sub(lambda word: word[0].replace(" ", ""), text)  # Text from a PDF has stray spaces.
    starts = [opening.start() for opening in _OPENING.finditer(text)]
    headings = [_heading(text[max(0, start - 600) : start].strip().split("\n")) for start in starts]
    if len(starts) < 2 and not any(size for _, size in headings) and (block := _loose_block(text[:LONGEST])):
        yield block
        return
    for heading, (start, end) in zip(headings, pairwise([*starts, len(text)]), strict=True):
        yield _block(*heading, _without_afterword(text[start:end][:LONGEST]))


def _without_afterword(text: str) -> str:
    """A web page goes on to lore, variants and readers' comments, whose attacks are not the monster's."""
    actions = re.search(r"(?im)^Actions$", text)
    afterword = actions and _AFTERWORD.search(text, actions.end())
    return text[: afterword.start()] if afterword else text


def _loose_block(text: str) -> StatBlock | None:
    """One whose lines are in another order, as Roll20 has them, or that lacks some."""
    armour = re.search(rf"(?m)^{_AC}:?\s[0-9]", text)
    if not (armour and re.search(rf"(?m)^{_HP}:?\s[0-9]", text)):
        return None
    name, size = _heading(text[: armour.start()].strip().split("\n"))
    if not size:
        name = name_from(text[: armour.start()].partition("\n")[0], False)
        size = "".join(re.findall(rf"(?m)^Size:?\s({SIZES})", text)[:1])
    block = _block(name, size, text, "(?m)^")
    return block if size or block.attacks or len(block.modifiers) == len(ABILITIES) else None


def _heading(above: list[str]) -> tuple[Value, str]:
    """The name and the size, from the lines above the armour class."""
    lines = [_SOURCE_AFTER_NAME.sub("", line) for line in above if not _NOT_A_NAME.fullmatch(line)]
    for place in reversed(range(max(0, len(lines) - 6), len(lines))):
        size = _SIZE_LINE.match(lines[place])
        if size and re.search(rf"(?i),|{_KINDS}|^\S+$|^size", lines[place]):
            return name_from(lines[place - 1] if place else "", True), size[1].title()
    last = lines[-1] if lines else ""
    if run_together := re.fullmatch(rf"(.{{1,80}}?) ({SIZES}) (?i:{_KINDS}|swarm|or)\b.*", last):
        return name_from(run_together[1], True), run_together[2]
    return name_from(last, False), ""


def _block(name: Value, size: str, text: str, before_label: str = "") -> StatBlock:
    values = {"name": name} | _figure("ac", before_label + _AC, text) | _figure("hp", before_label + _HP, text)
    if speed := re.search(before_label + _SPEED, text):
        values |= listed_speeds(text[speed.end() :])
    line = on_one_line(text)
    saves = list_after("Saving [Tt]hrows|SAVING THROWS|Saves", _LIST_ENDS, line)
    skills, odd_skills = listed_skills(list_after("Skills|SKILLS", _LIST_ENDS, line), FIFTH)
    modifiers, bonuses = abilities_in(line.replace(saves, " ") if _listed_saves(saves) else line)
    bonuses |= _listed_saves(saves) | skills
    attacks, notes = attacks_in(text)
    notes += odd_skills
    if missing := [name.title() for ability, name in ABILITIES.items() if ability not in modifiers]:
        notes.append(f"These abilities could not be read, so their skills are left out: {', '.join(missing)}.")
    return StatBlock(
        FIFTH, values, modifiers, bonuses, size, None, tuple(attacks), tuple(save_attacks_in(text)), tuple(notes)
    )


def _figure(key: str, label: str, text: str) -> dict[str, Value]:
    found = re.search(
        rf"{label}:?\s?((?:[0-9]{{1,2}},[0-9]{{3}}|[0-9]{{1,5}})(?: [0-9]{{1,2}}(?= \())?)?(.{{0,40}})", text
    )
    if not (found and found[1]) or re.match(r" ?d ?[0-9]", found[2]):
        return {}
    figure = number(found[1].replace(",", ""))
    if re.match(r" ?(?:\+|plus\b|or\b|/|-|×|x\b|times\b|per\b| ?[0-9]|\([^()]*(?:only|level))", found[2]):
        return {key: assumed(figure, f'The stat block goes on: "{found[2].strip()}".')}
    return {key: Value(figure)}


def _listed_saves(text: str) -> dict[str, Value]:
    found = re.findall(rf"({'|'.join(ABILITIES)})[a-z]*:?({BONUS}|[0-9]{{1,2}})", text.lower().replace(" ", ""))
    return {ABILITIES[ability]: Value(int(bonus)) for ability, bonus in reversed(found)}


_NAME = "|".join([*ABILITIES.values(), *(" ?".join(ability) for ability in ABILITIES)])
_RUN = re.compile(
    rf"(?<![a-z])((?:(?:{_NAME})(?![a-z])[\s:]*+){{1,6}})"
    r"((?:(?:score|mod(?:ifier)?|save|[\s:(),/])*+[+-]? ?[0-9]++){1,18})"
)


def abilities_in(text: str) -> tuple[dict[str, int], dict[str, Value]]:
    """The modifiers, and the saves where SRD 5.2's layout gives them beside those."""
    modifiers: dict[str, int] = {}
    saves: dict[str, Value] = {}
    for ability, figures in _figures(text.lower()):
        if ability in modifiers or (modifier := _modifier(figures)) is None:
            continue
        modifiers[ability] = modifier
        if len(figures) == 3:
            saves[ABILITIES[ability]] = _save(figures[2], modifier)
    return modifiers, saves


def _figures(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each ability that is named, with its score, modifier and save, as far as they are given."""
    for run in _RUN.finditer(text):
        names = [name.replace(" ", "")[:3] for name in re.findall(_NAME, run[1])]
        figures = _figures_in(run[2])
        each = min(3, len(figures) // len(names))
        if not each or (len(names) > 1 and len(figures) % len(names)):
            continue
        is_in_rows = len(names) > 1 and _is_signed(figures[0]) == _is_signed(figures[1])
        for index, name in enumerate(names):
            yield name, figures[index :: len(names)] if is_in_rows else figures[index * each : (index + 1) * each]


def _figures_in(text: str) -> list[str]:
    text = re.sub(r"(?<![0-9+-])([0-9]) ([0-9])(?= \()", r"\1\2", text)  # A PDF may split a score.
    return [figure.replace(" ", "") for figure in re.findall(r"(?:[+-] ?)?[0-9]{1,3}", text.replace("(0)", "(+0)"))]


def _is_signed(figure: str) -> bool:
    return figure[0] in "+-"


def _modifier(figures: list[str]) -> int | None:
    """None if the score and the modifier disagree by more than a lost minus sign."""
    if _is_signed(figures[0]):
        return int(figures[0])
    modifier = modifier_of(int(figures[0]))
    return modifier if len(figures) == 1 or abs(int(figures[1])) == abs(modifier) else None


def _save(figure: str, modifier: int) -> Value:
    if _is_signed(figure) or modifier >= 0 or figure == "0":
        return Value(int(figure))
    return assumed(modifier if int(figure) == -modifier else int(figure), "It is printed without its sign.")
