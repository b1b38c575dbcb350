"""Filled-in 5e character sheets, from the fields of their PDF."""

import io
import logging
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from pypdf import PdfReader

from topout.prepare.importing.creature import (
    ABILITIES,
    FIFTH,
    ROLLS,
    SKILLS,
    Import,
    Imported,
    Sourced,
    assumed,
    in_doubt,
    key_of,
    modifier_of,
    squeezed,
    worked_out,
)
from topout.prepare.importing.text import speeds_in, with_plain_signs
from topout_rules import Refusal

Layout = Mapping[str, tuple[str, ...]]
"""The names that may hold each thing. A skill or save has its tick box under "NAME tick"."""

_SHORT_SKILLS = "acr ani arc ath dec his ins inti inv med nat perc perf pers rel sle ste sur"
_SAVE_BOXES = (11, 18, 19, 20, 21, 22)
_FIRST_SKILL_BOX = 23


def _by_name() -> Layout:
    """The official sheet of 2014 and D&D Beyond's, Aurora's (details_…), MorePurpleMoreBetter's, and their kin."""
    names = {
        "name": "CharacterName details_character_name PCName CharName Name",
        "class": "ClassLevel details_build ClassAndLevels ClassAndLevel Class",
        "level": "CharacterLevel Level",
        "ac": "AC details_armor_class ArmorClass ArmourClass",
        "hp": "HPMax MaxHP details_hp_max HitPointMaximum MaxHitPoints HitPointsMax",
        "speed": "Speed details_speed_walking",
        "climb_speed": "details_speed_climb",
        "fly_speed": "details_speed_fly",
        "proficiency": "ProfBonus details_proficiency_bonus ProficiencyBonus",
    }
    for box, (short, ability) in zip(_SAVE_BOXES, ABILITIES.items(), strict=True):
        names[f"{short} score"] = f"{short} details_{short}_score {short}Score {ability}Score {ability}"
        names[f"{short} modifier"] = f"{short}Mod details_{short}_modifier {ability}Mod {ability}Modifier"
        names[ability] = f"ST{ability} details_{short}_save_total {short}STMod {short}Save {ability}Save"
        names[f"{ability} tick"] = f"{short}Prof details_{short}_save_proficiency {short}STProf CheckBox{box}"
    for box, (short, skill) in enumerate(zip(_SHORT_SKILLS.split(), SKILLS[FIFTH], strict=True), _FIRST_SKILL_BOX):
        names[skill] = f"{skill} details_{skill}_total {short}" + " Animal" * (short == "ani")
        names[f"{skill} tick"] = f"{skill}Prof details_{skill}_proficiency {short}Prof CheckBox{box}"
    return {thing: tuple(map(squeezed, spellings.split())) for thing, spellings in names.items()}


def _of_2024() -> Layout:
    """The official sheet of 2024, whose fields are only numbered."""
    texts = {"name": 1, "class": 7, "level": 11, "ac": 13, "hp": 16, "proficiency": 19, "speed": 27}
    texts |= zip((f"{short} score" for short in ABILITIES), (64, 66, 67, 63, 65, 68), strict=True)
    texts |= zip((f"{short} modifier" for short in ABILITIES), (21, 22, 24, 20, 23, 25), strict=True)
    rolls = [*ABILITIES.values(), *SKILLS[FIFTH]]
    totals = (91, 87, 86, 69, 75, 81, 88, 76, 70, 92, 82, 71, 77, 83, 72, 78, 73, 79, 84, 85, 74, 89, 90, 80)
    ticks = (37, 33, 32, 4, 21, 26, 34, 22, 16, 38, 27, 17, 23, 28, 19, 25, 20, 31, 30, 29, 18, 35, 36, 24)
    texts |= zip(rolls, totals, strict=True)
    boxes = {f"{roll} tick": (f"checkbox{tick}",) for roll, tick in zip(rolls, ticks, strict=True)}
    return {thing: (f"text{number}",) for thing, number in texts.items()} | boxes


BY_NAME, OF_2024 = _by_name(), _of_2024()


Fields = dict[str, str]
"""By their squeezed names. A blank field, or a box with no tick, is empty."""

_MOST_PAGES, _MOST_FIELDS, _DEEPEST = 60, 4000, 8
_MOST_OBJECTS = 100_000
_MOST_LOST_FIELDS = 3
"""Careless editors leave a few references to fields that they deleted."""
_DAMAGED = "this PDF is damaged, or was cut short. Export or download it again."

# It would print what it thinks of a file over the screen.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def form_pages(data: bytes) -> tuple[list[Fields], bool]:
    """Also says whether that is all of them."""
    if b"%%EOF" not in data[-100_000:]:
        raise Refusal(_DAMAGED)
    if data.count(b"endobj") > _MOST_OBJECTS:
        raise Refusal("this PDF holds far more than a character sheet. Save the sheet's pages by themselves.")
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise Refusal("this PDF is locked with a password. Ask for a copy that is not.")
        return _pages_of(reader)
    except Refusal:
        raise
    except Exception:  # A damaged file, or one with no pages, can make pypdf raise nearly anything.
        raise Refusal(_DAMAGED) from None


def _pages_of(reader: PdfReader) -> tuple[list[Fields], bool]:
    """D&D Beyond's export has no list of its fields, so they are found on the pages."""
    pages: list[Fields] = []
    room = _MOST_FIELDS
    for page in islice(reader.pages, _MOST_PAGES):
        marks = _inside(page, "/Annots") or []
        widgets = [mark.get_object() for mark in marks[:room]]
        if sum(widget is None for widget in widgets) > _MOST_LOST_FIELDS:
            raise Refusal(_DAMAGED)
        pages.append(_fields(widgets))
        if (room := room - len(marks)) < 0:
            break
    if not any(pages):
        raise Refusal(_why_no_fields(reader.pages[0]))
    return pages, room >= 0 and len(pages) == len(reader.pages)


def _inside(holder: Any, key: str) -> Any:
    return holder[key] if isinstance(holder, dict) and key in holder else None


def _fields(widgets: list[Any]) -> Fields:
    fields: Fields = {}
    for widget in widgets:
        family = [widget]
        while (parent := _inside(family[-1], "/Parent")) and len(family) < _DEEPEST:
            family.append(parent)
        name = squeezed("".join(str(_inside(member, "/T") or "") for member in reversed(family)))
        if name and _inside(widget, "/Subtype") == "/Widget":
            values = (_inside(member, key) for key in ("/V", "/AS") for member in family)
            fields[name] = fields.get(name) or _text(next((value for value in values if value is not None), ""))
    return fields


def _text(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int | float) and value not in ("/Off", "/No", "/") else ""


def _why_no_fields(page: Any) -> str:
    resources = _inside(page, "/Resources")
    drawings = [drawing.get_object() for drawing in (_inside(resources, "/XObject") or {}).values()][:20]
    if _inside(resources, "/Font") or any(_inside(_inside(drawing, "/Resources"), "/Font") for drawing in drawings):
        return (
            "this PDF has no form fields: it was printed or flattened, or is not a fillable sheet. Ask for the "
            "original. For a monster, copy its stat block and paste that."
        )
    return "this PDF is a scan or a picture, with no form fields to read. Ask for the fillable sheet."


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
    if not (sheets := _sheets(pages, BY_NAME) or _sheets(pages, OF_2024)):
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
    values = {"name": Sourced(sheet["name"]) if sheet["name"] else assumed("Unnamed", "The sheet has no name.")}
    values |= {key: _figure(sheet[key]) for key in ("hp", "ac") if sheet[key]}
    values |= speeds_in(sheet["speed"])
    for key in ("climb_speed", "fly_speed"):
        if speed := speeds_in(sheet.get(key, "")).get("speed"):
            values[key] = speed
    return Imported("climber", FIFTH, values | _rolls(sheet, level) | _slow_fall(sheet, level), level)


def _number(text: str) -> int | None:
    found = re.fullmatch(r"\(?([+-]? ?[0-9]{1,4})(?:\.0)?\)?", text.strip())
    return int(found[1].replace(" ", "")) if found else None


def _figure(text: str) -> Sourced:
    """People write "16 (18)" or "14+2" in a box, and only they know which holds."""
    if (number := _number(text)) is not None:
        return Sourced(number)
    first = re.search(r"-?[0-9]{1,4}", text)
    return in_doubt(int(first[0]), text) if first else Sourced(None)


def _modifier(sheet: Sheet, short: str) -> int | None:
    """People and programs put the score in either box. None if the two disagree."""
    modifiers = set()
    for text in (sheet[f"{short} score"], sheet[f"{short} modifier"]):
        if (number := _number(text)) is not None:
            modifiers.add(number if re.search("[+-]", text) or number <= 5 else modifier_of(number))
    if len(modifiers) == 2 and modifier_of(max(modifiers)) == min(modifiers):  # A score as low as 5.
        return min(modifiers)
    return modifiers.pop() if len(modifiers) == 1 else None


def _rolls(sheet: Sheet, level: int | None) -> dict[str, Sourced]:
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


def _from_modifier(sheet: Sheet, roll: str, modifier: int, level: int | None) -> Sourced:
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


def _slow_fall(sheet: Sheet, level: int | None) -> dict[str, Sourced]:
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
