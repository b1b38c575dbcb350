"""Stat blocks in the layout of Pathfinder Second Edition."""

import re
from collections.abc import Iterator
from itertools import islice

from topout.prepare.importing.creature import (
    ABILITIES,
    PATHFINDER,
    SAVES,
    ListedAttack,
    Origin,
    Sourced,
    assumed,
    in_doubt,
)
from topout.prepare.importing.monsters.stat_block import (
    AMOUNT,
    BONUS,
    DICE,
    LONGEST,
    SIZES,
    StatBlock,
    aimed,
    figure,
    list_after,
    listed_bonuses,
    listed_skills,
    listed_speeds,
    name_from,
    number,
    with_damage,
    with_what_follows,
)
from topout.prepare.importing.text import CONDITION, blanked, on_one_line
from topout_rules import Refusal, limits, replace, shown

_ANOTHER_BONUS = re.compile(rf"[^(\[0-9]*{BONUS}(?!/)|\W*(?:(?:or|to|now|x) ?)?(?<![+-])[0-9]")
_USUAL_STRIKES = 2
_AC = r"\bAC(?![A-Za-z])|Armou?r Class"
_DEFENCES = re.compile(
    rf"(?:{_AC})[\s:~]*+[0-9](?:(?!\nAC\b).){{0,250}}?\bFort(?:itude)?\W*+(?:[a-z]+\W++)?[0-9](?=.{{0,200}}Ref)",
    re.DOTALL,
)
_LEVEL = re.compile(r"(?:Creature|CREATURE|\bNPC):?\s?(-? ?[0-9]{1,2})(?= *$| +[A-Z(])", re.MULTILINE)
_ACTION_ICON = re.compile(
    r"\[[^\[\]]{0,20}\]|(?i:(?:single|one|two|three|1)[ -]actions?|\bstrike\b(?= .))|^\W*[1A] |[^\w\s'’+-]"
)
_STRIKE = re.compile(
    rf"\b(Melee|Ranged)\b((?:(?!Melee|Ranged|Damage)[^.;]){{0,80}}?)\s?({BONUS})(?! (?:(?:greater |major )?striking))"
    r"(?=\s?(?:[\[(,/;]|Damage|Effect|to hit|$))",
    re.MULTILINE,
)
_SPEED = rf"Speed[\s:]*?(?= *(?:(?!{CONDITION}|(?:by|of|is|until)\b)[A-Za-z]+\s+)?[~(]?[0-9])"
_DAMAGE = re.compile(
    rf"(?:(?<![\w+(])(?={DICE})|^|(?<=plus )|(?<=and )|(?<=, )|(?<=or )){AMOUNT}"
    rf"(?: (?!(?:plus|and|or)\b|{CONDITION})[a-z]+){{0,3}}"
)
_WRAPPED = re.compile(r"(?:(?<=plus)|(?<=and)|(?<=[,+0-9d])|(?<=persistent))\n(?![A-Z])|\n(?=[a-z0-9+(])")


def blocks_in(text: str) -> Iterator[StatBlock]:
    """`text` is bare words."""
    plain = blanked(text)
    defences = list(islice(_DEFENCES.finditer(plain), limits.FOES + 1))
    if defences and re.search(r"touch [0-9]+, flat-footed|\b[EK]AC [0-9]", text):
        raise Refusal("this stat block is for an older d20 game. Topout reads those of 5e and Pathfinder 2e.")
    if defences and re.search(r"(?:Melee|Ranged) (?:Weapon Attack|Attack Roll):", text):
        raise Refusal("this has stat blocks of both 5e and Pathfinder 2e. Import them apart.")
    if not defences and re.search(r"(?im)^.{0,80}Creature ?-?[0-9]{1,2}\n(?:.*\n){0,9}.{0,10}Perception", text):
        raise Refusal("this Pathfinder stat block lacks the line with its AC and saves. Copy all of it.")
    floors = [0, *(found.end() for found in defences)]
    levels = [
        [None, *_LEVEL.finditer(plain, floor, found.start())][-1]
        for floor, found in zip(floors, defences, strict=False)
    ]
    ends = [*((level or found).start() for level, found in zip(levels, defences, strict=True)), len(text)][1:]
    for floor, level, found, end in zip(floors, levels, defences, ends, strict=False):
        start = level.start() if level else floor
        above, below = text[start : found.start()][-LONGEST:], text[found.start() : end][:LONGEST]
        if level:
            name = text[max(0, start - 300) : start].strip(" \n-—:(").rpartition("\n")[2]
            yield read_block(name_from(name, True), number(level[1]), above, below)
        elif re.search(r"(?i)hazard ?-?[0-9]", above):
            continue
        elif floor:
            raise Refusal(
                'a stat block after the first has no line such as "Goblin Creature 1", to show where it starts.'
            )
        else:
            yield read_block(name_from(above.partition("\n")[0], False), None, above, below)


def read_block(name: Sourced, level: int | None, above: str, below: str) -> StatBlock:
    """`above` and `below` are the text before its armour class, and from there on."""
    values = {"name": name, "ac": figure(_AC, below), "hp": figure(r"\bHP(?![A-Za-z])|Hit Points", below)}
    whole = f"{below}\n{above}"
    if speed := re.search(rf"(?m)^{_SPEED}", blanked(whole)) or re.search(rf"\b{_SPEED}", blanked(whole)):
        values |= listed_speeds(whole[speed.end() :].lstrip(":\n"))
    line = on_one_line(f"{above}\n{below}")
    skills, notes = listed_skills(list_after("Skills", r"(?:Str|STR|Items|AC)\b", line), PATHFINDER)
    bonuses = dict.fromkeys(["perception", *SAVES[PATHFINDER]], assumed(None, "It is not given."))
    bonuses |= (
        skills | listed_bonuses(["perception"], line) | listed_bonuses(SAVES[PATHFINDER], on_one_line(below[:600]))
    )
    modifiers = {
        ability[:3]: bonus.value
        for ability, bonus in listed_bonuses(ABILITIES.values(), line).items()
        if isinstance(bonus.value, int) and bonus.origin is Origin.READ
    }
    size = re.search(f"{SIZES}|{SIZES.upper()}", above[:300]) or re.search(rf"\b(?:{SIZES.lower()})\b", above[:100])
    notes += [
        f"This Strike could not be read, and is left out: {shown(start[1])}."
        for start in re.finditer(r"(?m)\b(?=((?:Melee|Ranged)\b.{0,40}))(?:^|(?=.{0,150}Damage))", below)
        if not _STRIKE.match(below, start.start())
    ]
    return StatBlock(
        "foe",
        PATHFINDER,
        values,
        level,
        size[0].title() if size else "",
        tuple(_strikes(below)),
        notes=tuple(notes),
        modifiers=modifiers,
        bonuses=bonuses,
    )


def _strikes(text: str) -> Iterator[ListedAttack]:
    for strike, rest in with_what_follows(_STRIKE, text):
        name = " ".join(_ACTION_ICON.sub(" ", strike[2]).split()) or "Strike"
        traits, *outcome = re.split(r"\b(Damage|Effect)\b:?\s?", rest, maxsplit=1)
        # A weapon's rune comes before its name, and the bonuses of later Strikes come as a pair.
        has_two = re.search(rf"[a-z] {BONUS}", name) or _ANOTHER_BONUS.match(traits)
        bonus = in_doubt(number(strike[3]), strike[0] + traits) if has_two else Sourced(number(strike[3]))
        is_slow = re.search(r"(?i)reload[\s-][1-9]", traits) or re.search(r"(?i)(?:two|three)[ -]actions", strike[2])
        count = 1 if is_slow else _USUAL_STRIKES
        attack = replace(aimed(name, bonus, strike[1] == "Ranged", traits), per_turn=count, repeats=count)
        deals_damage = outcome and outcome[0] == "Damage" and len(traits) < 250
        yield with_damage(attack, _WRAPPED.sub(" ", outcome[1]).partition("\n")[0], _DAMAGE) if deals_damage else attack
