"""Stat blocks in the layouts of SRD 5.1 and SRD 5.2."""

import re
from collections.abc import Iterator
from itertools import pairwise

from topout.prepare.importing.creature import Value, assumed
from topout.prepare.importing.d20 import ABILITIES, FIFTH, modifier_of
from topout.prepare.importing.monsters.attacks_5e import NUMBER_WORDS, attacks_in, save_attacks_in
from topout.prepare.importing.monsters.stat_block import (
    LONGEST,
    SIZES,
    StatBlock,
    figure,
    list_after,
    listed_bonuses,
    listed_skills,
    listed_speeds,
    name_from,
)
from topout.prepare.importing.text import GOES_ON, blanked, on_one_line

_AC, _HP = r"(?:(?i:Armou?r ?Class)|\bAC\b)", r"(?:(?i:Hit ?Points)|\bHP\b)"
_SPEED = r"(?:Speed|SPEED):?\s?"
_GAP = rf"(?:(?!{_AC}:?\s?[0-9]).){{0,300}}?"
"""A web or a tentacle has an AC and HP of its own, and may stand just above the next monster's."""
_OPENING = re.compile(
    rf"{_AC}[\s:~]*+[0-9]{_GAP}{_HP}\b(?::? +[0-9]+ +\([0-9]+d|{_GAP}{_SPEED} *+(?=[A-Za-z :~]{{0,10}}[0-9]))",
    re.DOTALL,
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
_AFTERWORD = re.compile(r"(?ms)\A((?>.*?^(?i:Actions)$).*?)^(?:Description$|Comments$|Monster Tags:|Variant:).*")
"""A web page goes on to lore, variants and readers' comments, whose attacks are not the monster's."""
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
    text = re.sub(r"(?<=[a-z]) \((?:AC|HP)\)", "", text)
    starts = [opening.start() for opening in _OPENING.finditer(blanked(text))]
    headings = [_heading(text[max(0, start - 600) : start].strip().split("\n")) for start in starts]
    if len(starts) < 2 and not any(size for _, size in headings) and (block := _loose_block(text[:LONGEST])):
        yield block
        return
    for heading, (start, end) in zip(headings, pairwise([*starts, len(text)]), strict=True):
        yield read_block(*heading, _AFTERWORD.sub(r"\1", text[start:end][:LONGEST], count=1))


def _loose_block(text: str) -> StatBlock | None:
    """One whose lines are in another order, as Roll20 has them, or that lacks some."""
    armour = re.search(rf"(?m)^{_AC}:?\s[0-9]", text)
    if not (armour and re.search(rf"(?m)^{_HP}:?\s[0-9]", text)):
        return None
    name, size = _heading(text[: armour.start()].strip().split("\n"))
    if not size:
        name = name_from(text[: armour.start()].partition("\n")[0], False)
        size = "".join(re.findall(rf"(?m)^Size:?\s({SIZES})", text)[:1])
    block = read_block(name, size, text, "(?m)^")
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


def read_block(name: Value, size: str, text: str, before_label: str = "") -> StatBlock:
    """`text` starts at its armour class."""
    values = {"name": name, "ac": figure(before_label + _AC, text), "hp": figure(before_label + _HP, text)}
    if speed := re.search(before_label + _SPEED, blanked(text)):
        values |= listed_speeds(text[speed.end() :])
    line = on_one_line(text)
    listed = list_after("Saving [Tt]hrows|SAVING THROWS|Saves", _LIST_ENDS, line)
    saves = listed_bonuses(ABILITIES.values(), listed)
    skills, odd_skills = listed_skills(list_after("Skills|SKILLS", _LIST_ENDS, line), FIFTH)
    modifiers, bonuses = _abilities_in(blanked(line.replace(listed, " ") if saves else line))
    attacks, notes = attacks_in(text)
    return StatBlock(
        "foe",
        FIFTH,
        values,
        size=size,
        attacks=tuple(attacks),
        save_attacks=tuple(save_attacks_in(text)),
        notes=(*notes, *odd_skills),
        modifiers=modifiers,
        bonuses=bonuses | saves | skills,
    )


_NAME = "|".join([*ABILITIES.values(), *(" ?".join(ability) for ability in ABILITIES)])
_RUN = re.compile(
    rf"(?<![a-z])((?:(?:{_NAME})(?![a-z])[\s:]*+){{1,6}})"
    r"((?:(?:score|mod(?:ifier)?|save|[\s:(),/])*+[+-]? ?[0-9]++){1,18})"
)


def _abilities_in(text: str) -> tuple[dict[str, int], dict[str, Value]]:
    """The modifiers, and the saves where SRD 5.2's layout gives them. One with a number too few or many is left out."""
    found = list(_rows_and_columns(text.lower()))
    counts = [len(figures) for _, figures in found[: len(ABILITIES)]]
    modifiers: dict[str, int] = {}
    saves: dict[str, Value] = {}
    for ability, figures in found:
        is_whole = len(figures) == max(counts, key=counts.count)
        if ability not in modifiers and is_whole and (modifier := _modifier(figures)) is not None:
            modifiers[ability] = modifier
            saves |= {ABILITIES[ability]: _save(figures[2], modifier)} if len(figures) == 3 else {}
    return modifiers, saves


def _rows_and_columns(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each ability that is named, with its score, modifier and save, however they are laid out."""
    for run in _RUN.finditer(text):
        names = [name.replace(" ", "")[:3] for name in re.findall(_NAME, run[1])]
        whole = re.sub(r"(?<![0-9+-])([0-9]) ([0-9])(?= \()", r"\1\2", run[2])  # A PDF may split a score.
        figures = [
            found.replace(" ", "") for found in re.findall(r"(?:[+-] ?)?[0-9]{1,3}", whole.replace("(0)", "(+0)"))
        ]
        each, spare = divmod(len(figures), len(names))
        if spare or GOES_ON.match(text, run.end()):
            continue
        is_in_rows = len(names) > 1 and _is_signed(figures[0]) == _is_signed(figures[1])
        groups = [figures[at :: len(names)] if is_in_rows else figures[at * each :][:each] for at in range(len(names))]
        if len({_is_signed(group[0]) for group in groups}) == 1:
            yield from zip(names, groups, strict=True)


def _is_signed(text: str) -> bool:
    return text[0] in "+-"


def _modifier(figures: list[str]) -> int | None:
    """None if the score and the modifier disagree by more than a lost minus sign."""
    if _is_signed(figures[0]):
        return int(figures[0])
    modifier = modifier_of(int(figures[0]))
    return modifier if len(figures) == 1 or abs(int(figures[1])) == abs(modifier) else None


def _save(save: str, modifier: int) -> Value:
    if _is_signed(save) or modifier >= 0 or save == "0":
        return Value(int(save))
    return assumed(modifier if int(save) == -modifier else int(save), "It is printed without its sign.")
