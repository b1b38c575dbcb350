"""The abilities, skills and saves of the two d20 games, and the scene-file key of each."""

import re

from topout.prepare.importing.creature import SKILL

FIFTH, PATHFINDER = "5e", "pf2e"
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def _by_skill(**skills_of: str) -> dict[str, str]:
    return dict(sorted((skill, ability) for ability, skills in skills_of.items() for skill in skills.split()))


SKILLS = {
    FIFTH: _by_skill(
        str="athletics",
        dex="acrobatics sleight_of_hand stealth",
        int="arcana history investigation nature religion",
        wis="animal_handling insight medicine perception survival",
        cha="deception intimidation performance persuasion",
    ),
    PATHFINDER: _by_skill(
        str="athletics",
        dex="acrobatics stealth thievery",
        int="arcana crafting occultism society",
        wis="medicine nature perception religion survival",
        cha="deception diplomacy intimidation performance",
    ),
}
SAVES = {
    FIFTH: {save: ability for ability, save in ABILITIES.items()},
    PATHFINDER: {"fortitude": "con", "reflex": "dex", "will": "wis"},
}
ROLLS = {game: SKILLS[game] | SAVES[game] for game in SKILLS}
"""Each game's skills and saves, with the ability that each adds."""


def key_of(roll: str) -> str:
    return {"athletics": "athletics", "dexterity": "save", "reflex": "save"}.get(roll, SKILL + roll)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def squeezed(name: str) -> str:
    """The form in which headings, keys and field names are compared."""
    return re.sub(r"[\W_]+", "", name.casefold())
