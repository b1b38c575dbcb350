"""What the makers of 5e sheets call their fields."""

from collections.abc import Mapping

from topout.prepare.importing.d20 import ABILITIES, FIFTH, SKILLS, squeezed

Layout = Mapping[str, tuple[str, ...]]
"""The names that may hold each thing. A skill or save has its tick box under "NAME tick"."""

_SHORT_SKILLS = [
    "acr",
    "ani",
    "arc",
    "ath",
    "dec",
    "his",
    "ins",
    "inti",
    "inv",
    "med",
    "nat",
    "perc",
    "perf",
    "pers",
    "rel",
    "sle",
    "ste",
    "sur",
]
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
    for box, (short, skill) in enumerate(zip(_SHORT_SKILLS, SKILLS[FIFTH], strict=True), _FIRST_SKILL_BOX):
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
