"""Stat blocks in the layout of Pathfinder Second Edition."""

import re
from collections.abc import Iterator
from itertools import islice

from topout.prepare.importing.creature import Attack, Value, assumed
from topout.prepare.importing.d20 import ABILITIES, PATHFINDER, SAVES
from topout.prepare.importing.monsters.stat_block import (
    BONUS,
    DICE,
    LONGEST,
    SIZES,
    StatBlock,
    list_after,
    listed_skills,
    listed_speeds,
    name_from,
    number,
    with_what_follows,
)
from topout.prepare.importing.text import on_one_line
from topout_rules import Refusal, limits

_USUAL_STRIKES = 2
_DEFENCES = re.compile(
    r"(?:\bAC|Armou?r Class):?\s?([0-9]{1,2})\b(?:(?!\nAC\b).){0,250}?\bFort(?:itude)?:?\s?[+-]? ?[0-9](?=.{0,99}Ref)",
    re.DOTALL,
)
_LEVEL = re.compile(r"(?:Creature|CREATURE|\bNPC):?\s?(-? ?[0-9]{1,2})(?=$| [A-Z(])", re.MULTILINE)
_ACTION_ICON = re.compile(
    r"\[[^\[\]]{0,20}\]|(?i:(?:single|one|two|three|1)[ -]actions?|\bstrike\b(?= .))|^\W*[1A] |[^\w\s'’+-]"
)
_STRIKE = re.compile(
    rf"\b(Melee|Ranged)\b((?:(?!Melee|Ranged|Damage)[^.;]){{0,80}}?)\s?({BONUS})(?! (?:(?:greater |major )?striking))"
    r"(?=\s?(?:[\[(,/;]|Damage|Effect|to hit|$))",
    re.MULTILINE,
)
_SPEED = r"Speed:?\s?(?=(?:[A-Za-z]+\s)?[0-9]+\s?(?:f|m\b|['’]|$))"
_PART = re.compile(rf"({DICE}|[0-9]{{1,3}})(?![0-9])(.*)")


def blocks_in(text: str) -> Iterator[StatBlock]:
    """`text` is bare words."""
    defences = list(islice(_DEFENCES.finditer(text), limits.FOES + 1))
    if defences and re.search(r"touch [0-9]+, flat-footed|\b[EK]AC [0-9]", text):
        raise Refusal("this stat block is for an older d20 game. Topout reads those of 5e and Pathfinder 2e.")
    if defences and re.search(r"(?:Melee|Ranged) (?:Weapon Attack|Attack Roll):", text):
        raise Refusal("this has stat blocks of both 5e and Pathfinder 2e. Import them apart.")
    if not defences and re.search(r"(?im)^.{0,80}Creature ?-?[0-9]{1,2}\n(?:.*\n){0,9}.{0,10}Perception", text):
        raise Refusal("this Pathfinder stat block lacks the line with its AC and saves. Copy all of it.")
    floors = [0, *(found.end() for found in defences)]
    levels = [
        [None, *_LEVEL.finditer(text, floor, found.start())][-1] for floor, found in zip(floors, defences, strict=False)
    ]
    ends = [*((level or found).start() for level, found in zip(levels, defences, strict=True)), len(text)][1:]
    for floor, level, found, end in zip(floors, levels, defences, ends, strict=False):
        start = level.start() if level else floor
        above, below = text[start : found.start()][-LONGEST:], text[found.start() : end][:LONGEST]
        if level:
            yield _block(_name(text[max(0, start - 300) : start]), number(level[1]), int(found[1]), above, below)
        elif re.search(r"(?i)hazard ?-?[0-9]", above):
            continue
        elif floor:
            raise Refusal(
                'a stat block after the first has no line such as "Goblin Creature 1", to show where it starts.'
            )
        else:
            yield _block(name_from(above.partition("\n")[0], False), None, int(found[1]), above, below)


def _name(before_level: str) -> Value:
    return name_from(before_level.strip(" \n-—:(").rpartition("\n")[2], True)


def _block(name: Value, level: int | None, ac: int, above: str, below: str) -> StatBlock:
    """`above` and `below` are the text before its armour class, and from there on."""
    values = {"name": name, "ac": Value(ac)} | _hit_points(below)
    speed = re.search(rf"(?m)^{_SPEED}", below) or re.search(rf"\b{_SPEED}", below + above)
    if speed:
        values |= listed_speeds(speed.string[speed.end() :])
    line = on_one_line(f"{above}\n{below}")
    bonuses, notes = listed_skills(list_after("Skills", r"(?:Str|STR|Items|AC)\b", line), PATHFINDER)
    if perception := re.search(rf"Perception:? ({BONUS})", line):
        bonuses["perception"] = Value(number(perception[1]))
    modifiers = _modifiers(line)
    saves = re.sub(r"\([^()]*\)", "", on_one_line(below[:600]))
    for save, ability in SAVES[PATHFINDER].items():
        if found := re.search(rf"\b{save[:3].title()}[a-z]*:? ?({BONUS}|[0-9]{{1,2}})", saves):
            bonuses[save] = Value(number(found[1]))
        else:
            bonuses[save] = assumed(modifiers.get(ability, 0), "The stat block does not give it.")
    size = re.search(f"{SIZES}|{SIZES.upper()}", above[:300]) or re.search(rf"\b(?:{SIZES.lower()})\b", above[:100])
    attacks = tuple(_strikes(below))
    unread = len(re.findall(r"(?m)^(?:Melee|Ranged)\b", below)) - len(attacks)
    notes += [f"{unread} of its Strikes could not be read."] if unread > 0 else []
    return StatBlock(
        PATHFINDER, values, modifiers, bonuses, size[0].title() if size else "", level, attacks, notes=tuple(notes)
    )


def _hit_points(text: str) -> dict[str, Value]:
    found = re.search(r"(?:\bHP|Hit Points):?\s?(\([^()]{1,20}\) )?([0-9]{1,2},[0-9]{3}|[0-9]{1,5})", text)
    if found is None:
        return {}
    points = int(found[2].replace(",", ""))
    return {"hp": assumed(points, f"It is for one part {found[1].strip()}.") if found[1] else Value(points)}


def _modifiers(line: str) -> dict[str, int]:
    found = {ability: re.search(rf"(?i)\b{ability}:? ?({BONUS}|[0-9]\b)", line) for ability in ABILITIES}
    return {ability: number(modifier[1]) for ability, modifier in found.items() if modifier}


def _strikes(text: str) -> Iterator[Attack]:
    for strike, rest in with_what_follows(_STRIKE, text):
        name = " ".join(_ACTION_ICON.sub(" ", strike[2]).split()) or "Strike"
        traits, *outcome = re.split(r"\b(Damage|Effect)\b:?\s?", rest, maxsplit=1)
        reach = re.search(r"(?i)reach[\s-]([0-9]{1,3})", traits)
        is_slow = re.search(r"(?i)reload[\s-][1-9]", traits) or re.search(r"(?i)(?:two|three)[ -]actions", strike[2])
        count = 1 if is_slow else _USUAL_STRIKES
        deals_damage = outcome and outcome[0] == "Damage" and len(traits) < 250
        always, sometimes = _damage(outcome[1]) if deals_damage else ([], [])
        yield Attack(
            name,
            number(strike[3]),
            damage="".join(always[:1]),
            extra_damage="+".join(always[1:]),
            ranged=strike[1] == "Ranged",
            reach=int(reach[1]) if reach else None,
            per_turn=count,
            repeats=count,
            left_out=" and ".join(sometimes),
        )


def _damage(text: str) -> tuple[list[str], list[str]]:
    """What every hit deals, and what comes later or only at times."""
    wrapped = r"(?:(?<=plus)|(?<=and)|(?<=[,+0-9d])|(?<=persistent))\n(?![A-Z])|\n(?=[a-z0-9+(])"
    words = re.sub(r" ?\([^()]*\)", "", re.sub(wrapped, " ", text).partition("\n")[0])
    always: list[str] = []
    sometimes: list[str] = []
    for part in re.split(r",? (?:plus|and) |, ", re.split(r"[.;] |,? or (?=[0-9])", words.replace("vs.", "vs"))[0]):
        if found := _PART.match(part.strip()):
            amount = found[1].replace(" ", "")
            if re.search(r"persistent|\b(?:vs|against|if|when|while|to|on)\b", found[2]):
                sometimes.append(amount + (" persistent" if "persistent" in found[2] else ""))
            else:
                always.append(amount)
    return always, sometimes
