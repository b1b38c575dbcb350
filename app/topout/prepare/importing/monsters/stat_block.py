"""What a stat block says, in either game, and the foe that it makes."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec import Struct

from topout.prepare.importing.creature import Attack, Imported, SaveAttack, Value, assumed, worked_out
from topout.prepare.importing.d20 import ABILITIES, ROLLS, SKILLS, key_of, squeezed
from topout.prepare.importing.monsters.choosing import with_sensible_attacks
from topout.prepare.importing.text import speeds_in
from topout_rules import limits
from topout_rules.refusal import shown

LONGEST = 20_000
"""Characters of one stat block that are looked at."""
_MOST_ENTRIES, _LONGEST_ENTRY = 30, 800
SIZES = "Tiny|Small|Medium|Large|Huge|Gargantuan"
BONUS = r"[+-] ?[0-9]{1,2}(?![0-9])"
DICE = r"[0-9]{1,3} ?d ?[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?: ?d ?[0-9]{1,3})?){0,4}"


class StatBlock(Struct, frozen=True, omit_defaults=True):
    rules: str
    values: dict[str, Value]
    """Its name, AC, HP and speeds."""
    modifiers: dict[str, int]
    bonuses: dict[str, Value]
    """The skills and saves that it lists."""
    size: str = ""
    level: int | None = None
    attacks: tuple[Attack, ...] = ()
    save_attacks: tuple[SaveAttack, ...] = ()
    notes: tuple[str, ...] = ()


def foe_of(block: StatBlock) -> Imported:
    values = dict(block.values)
    if values.keys() & {"speed", "climb_speed", "fly_speed"}:
        values |= {key: Value(0) for key in ("speed", "climb_speed", "fly_speed") if key not in values}
    if any(values[key].value for key in ("climb_speed", "fly_speed") if key in values):
        values["chases"] = assumed(True, "It can climb or fly, so it comes after the party.")
    for roll, ability in ROLLS[block.rules].items():
        if roll in block.bonuses:
            values[key_of(roll)] = block.bonuses[roll]
        elif ability in block.modifiers:
            values[key_of(roll)] = worked_out(block.modifiers[ability], f"Its {ABILITIES[ability].title()} modifier")
    values.setdefault("save", assumed(0, "It is not given."))
    foe = Imported(
        "foe",
        block.rules,
        values,
        block.level,
        block.size,
        block.attacks,
        save_attacks=block.save_attacks,
        notes=block.notes,
    )
    return with_sensible_attacks(foe)


def with_what_follows(pattern: re.Pattern[str], text: str, start: int = 0) -> Iterator[tuple[re.Match[str], str]]:
    """Each entry that the pattern opens, with its text up to the next."""
    for entry, following in pairwise([*islice(pattern.finditer(text, start), _MOST_ENTRIES), None]):
        assert entry
        yield entry, text[entry.end() : following.start() if following else None][:_LONGEST_ENTRY]


def number(text: str) -> int:
    return int(text.replace(" ", ""))


def name_from(line: str, is_sure: bool) -> Value:
    if not line or len(line) > limits.NAME:
        return assumed("Monster", "The stat block has no name above it.")
    is_prose = line.endswith((".", ",", ":")) and line.count(" ") > 2
    return (
        Value(line)
        if is_sure and not is_prose
        else assumed(line, "It may not be the name, which was not in its usual place.")
    )


def listed_skills(text: str, game: str) -> tuple[dict[str, Value], list[str]]:
    """From such as "Athletics +5 (+7 to Climb), Stealth +3". Also returns a note on any that is not the game's."""
    known, skills, notes = {squeezed(skill): skill for skill in SKILLS[game]}, {}, []
    for name, bonus in re.findall(r"([^0-9+,;-]{1,60})([+-]? ?[0-9]{1,2})", re.sub(r"\([^()]*\)", "", text)):
        if skill := known.get(squeezed(name).removeprefix("skills")):
            skills[skill] = Value(number(bonus))
        elif squeezed(name) and not re.search(r"(?i)lore|^\W*(?:to|in|vs|when|while|note)\b", name):
            notes.append(f"{shown(name.strip(' :'))} is not a skill that Topout knows, and is left out.")
    return skills, notes


def list_after(label: str, ends: str, line: str) -> str:
    """What stands between a label and the next. Both are patterns."""
    found = re.search(rf"\b(?:{label}):? (.{{0,500}})", line)
    return re.split(rf"\b(?:{ends})|\. ", found[1])[0] if found else ""


def listed_speeds(text: str) -> dict[str, Value]:
    """`text` runs on from the word Speed. A list that wraps is followed, and what comes after it is not."""
    first, *later = text[:300].split("\n")
    for line in later:
        is_unfinished = re.search(r"(?:[,;]|climb|fly|swim|burrow|\([^)]*)$", first, re.IGNORECASE)
        if not (is_unfinished or re.match(r"[,;(]|(?:ft|feet)\b|(?:climb|fly|swim|burrow):? ?[0-9]", line, re.I)):
            break
        first += f" {line}"
    first = re.split(r"\b(?:STR|Str|MOD|Mod|Melee|Ranged|Initiative)\b", first)[0]
    speeds = speeds_in(first)
    return {"speed": Value(0)} | speeds if speeds or re.search("(?i)swim|burrow", first) else {}
