"""Filled-in 5e character sheets, from the fields of their PDF."""

import re
from collections.abc import Sequence

from topout.prepare.importing.characters.pdf_form import Fields, form_pages
from topout.prepare.importing.characters.sheet_layouts import BY_NAME, OF_2024, Layout
from topout.prepare.importing.creature import Import, Imported, Value, assumed, worked_out
from topout.prepare.importing.d20 import ABILITIES, FIFTH, ROLLS, key_of, modifier_of
from topout.prepare.importing.speeds import speeds_in
from topout.prepare.importing.text import with_plain_signs
from topout_rules import Refusal
from topout_rules.refusal import shown

Sheet = dict[str, str]
"""What is written for each thing that a layout knows."""

_CLASSES = "artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard"
_SLOW_FALL_LEVEL = 4
_ODD_TOTALS_OF_A_TRANSLATION = 3
_OTHER_GAMES = re.compile(r"fortitude|reflex|thievery|touchac|flatfooted|^cm[bd]$")


def read_pdf(data: bytes) -> Import:
    pages, is_whole = form_pages(data)
    if any(_OTHER_GAMES.search(name) for page in pages for name in page):
        raise Refusal("this sheet is not for 5e. For Pathfinder 2e, use Export JSON in Pathbuilder, or a table.")
    for layout in (BY_NAME, OF_2024):
        if sheets := _sheets(pages, layout):
            break
    else:
        raise Refusal("this PDF's fields are not those of a 5e sheet that Topout knows. Put the numbers in a table.")
    filled = [sheet for sheet in sheets if any(sheet[thing] for thing in ("name", "ac", "hp", "athletics"))]
    if not filled:
        raise Refusal("this sheet's fields are blank. Fill them in, and save the PDF rather than print it.")
    notes = () if is_whole else ("This PDF is long, and only its first pages were read.",)
    return Import(FIFTH, tuple(map(_character, filled)), notes)


def _sheets(pages: Sequence[Fields], layout: Layout) -> list[Sheet]:
    """One PDF may hold several. Each starts on a page that has an armour class."""
    groups: list[Fields] = [{}]
    for page in pages:
        if all(any(name in fields for name in layout["ac"]) for fields in (page, groups[-1])):
            groups.append({})
        groups[-1] = page | groups[-1]
    sheets = []
    for fields in groups:
        found = {thing: [fields[name] for name in names if name in fields] for thing, names in layout.items()}
        sheet = {thing: with_plain_signs(next(filter(None, texts), "")) for thing, texts in found.items()}
        is_known = all(found[thing] for thing in ("ac", "athletics", "str score"))
        if is_known and (layout is BY_NAME or (all(found.values()) and _has_fitting_scores(sheet))):
            sheets.append(sheet | {"name": next(filter(None, found["name"]), "")})
    return sheets


def _has_fitting_scores(sheet: Sheet) -> bool:
    """Any form can have numbered fields, so what is in them must bear out that it is this sheet."""
    written = [short for short in ABILITIES if sheet[f"{short} score"] or sheet[f"{short} modifier"]]
    fitting = [short for short in written if _modifier(sheet, short) is not None]
    return len(fitting) >= len(ABILITIES) - 2 or not any(sheet.values())


def _character(sheet: Sheet) -> Imported:
    level = _level(sheet)
    values = {"name": Value(sheet["name"]) if sheet["name"] else assumed("Unnamed", "The sheet has no name.")}
    values |= {key: _figure(sheet[key]) for key in ("hp", "ac") if sheet[key]}
    values |= speeds_in(sheet["speed"])
    for key in ("climb_speed", "fly_speed"):
        if speed := speeds_in(sheet.get(key, "")).get("speed"):
            values[key] = speed
    return Imported("climber", FIFTH, values | _rolls(sheet, level) | _slow_fall(sheet, level), level)


def _number(text: str) -> int | None:
    found = re.fullmatch(r"\(?([+-]? ?[0-9]{1,4})(?:\.0)?\)?", text.strip())
    return int(found[1].replace(" ", "")) if found else None


def _figure(text: str) -> Value:
    """People write "16 (18)" or "14+2" in a box, and only they know which holds."""
    if (number := _number(text)) is not None:
        return Value(number)
    first = re.search(r"-?[0-9]{1,4}", text)
    return assumed(int(first[0]), f"The sheet says {shown(text)}.") if first else Value(None)


def _modifier(sheet: Sheet, short: str) -> int | None:
    """People and programs put the score in either box. None if the two disagree."""
    modifiers = set()
    for text in (sheet[f"{short} score"], sheet[f"{short} modifier"]):
        if (number := _number(text)) is not None:
            modifiers.add(number if re.search("[+-]", text) or number <= 5 else modifier_of(number))
    if len(modifiers) == 2 and modifier_of(max(modifiers)) == min(modifiers):  # A score as low as 5.
        return min(modifiers)
    return modifiers.pop() if len(modifiers) == 1 else None


def _rolls(sheet: Sheet, level: int | None) -> dict[str, Value]:
    modifiers = {roll: _modifier(sheet, short) for roll, short in ROLLS[FIFTH].items()}
    totals = {roll: _figure(sheet[roll]) for roll in modifiers}
    too_low = [
        roll
        for roll, modifier in modifiers.items()
        if modifier is not None and isinstance(written := totals[roll].value, int) and written < modifier
    ]
    values = {}
    for roll, modifier in modifiers.items():
        total = totals[roll]
        if total.value is None:
            if modifier is None:
                continue
            total = _from_modifier(sheet, roll, modifier, level)
        elif len(too_low) >= _ODD_TOTALS_OF_A_TRANSLATION:
            total = assumed(total.value, "The totals do not fit the abilities. A translated sheet moves its rows.")
        elif roll in too_low:
            total = assumed(total.value, f"It is less than the ability's modifier, {modifier:+d}.")
        values[key_of(roll)] = total
    return values


def _from_modifier(sheet: Sheet, roll: str, modifier: int, level: int | None) -> Value:
    ability = ABILITIES[ROLLS[FIFTH][roll]].title()
    if not (sheet[f"{roll} tick"] or sheet[roll]):
        if any(sheet[f"{other} tick"] for other in ROLLS[FIFTH]):
            return worked_out(modifier, f"{ability}, with no proficiency")
        return assumed(modifier, f"It is blank and nothing is ticked, so this is {ability} alone.")
    bonus = _number(sheet["proficiency"]) or (level and 2 + (level - 1) // 4)
    if bonus and not sheet[roll]:
        return worked_out(modifier + bonus, f"{ability} {modifier:+d}, proficiency {bonus:+d}")
    return assumed(modifier + (bonus or 2), f"It is marked but has no total, so this is {ability} with proficiency.")


def _level(sheet: Sheet) -> int | None:
    if level := _number(sheet["level"]):
        return level
    numbers = [int(number) for number in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", sheet["class"])]
    has_total_first = len(numbers) > 2 and numbers[0] == sum(numbers[1:])
    return (numbers[0] if has_total_first else sum(numbers)) or None


def _slow_fall(sheet: Sheet, level: int | None) -> dict[str, Value]:
    """Five times a monk's level, from the fourth."""
    classes = sheet["class"].lower()
    if not re.search(r"\bmonk", classes):
        return {}
    if len(set(re.findall(_CLASSES, classes))) > 1:
        is_number_first = re.match(rf"\W*[0-9]+\w* (?:level )?(?:{_CLASSES})\b", classes)
        own = re.search(r"([0-9]{1,2})[^0-9/,]*monk" if is_number_first else r"monk[^0-9/,]*([0-9]{1,2})", classes)
        level = int(own[1]) if own and len(re.findall("[0-9]+", classes)) > 1 else None
    if level is None:
        return {"slow_fall": assumed(0, "The sheet does not give the monk's level.")}
    return {"slow_fall": worked_out(5 * level, f"5 × monk level {level}")} if level >= _SLOW_FALL_LEVEL else {}
