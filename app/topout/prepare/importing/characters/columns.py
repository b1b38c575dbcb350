"""The usual names for a table's columns, and the template."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from topout.prepare.importing.d20 import ABILITIES, FIFTH, PATHFINDER, ROLLS, SKILLS, key_of, squeezed
from topout.prepare.importing.text import with_plain_signs
from topout_rules import RuleSet
from topout_rules.core.fields import Field
from topout_rules.core.registry import RULE_SETS
from topout_rules.fields.catalogue import fields_of

_SPELLINGS = {
    "name": "charactername charname pcname character char pc hero climber name partymembername partymember member "
    "adventurer creature combatant fullname who playername player",
    "level": "level lvl lv characterlevel",
    "hp": "maxhp hpmax maximumhp hpmaximum maxhitpoints maximumhitpoints hitpointmaximum hitpointsmax hitpointsmaximum "
    "maxhealth hpcurrentmax hpcurmax totalhp hptotal hp hitpoints hitpoint health",
    "ac": "ac armorclass armourclass defence defense",
    "athletics": "athletics athletic athl ath",
    "speed": "speed walkspeed walkingspeed landspeed basespeed movespeed movementspeed movement move spd walk",
    "save": "save dexsave dexteritysave dexst stdex stdexterity savedex reflex reflexsave ref refsave",
    "climb_speed": "climbspeed climbingspeed",
    "fly_speed": "flyspeed flyingspeed fly",
    "slow_fall": "slowfall",
    "skills.acrobatics": "acrobatics acro acr",
    "skills.fortitude": "fortitude fortitudesave fort fortsave",
    "skills.will": "will willsave",
}
"""Where two columns mean one thing, the earlier spelling is believed."""
_UNIT = re.compile(r"\b(?:in )?(ft|feet|m|metres|meters)\b\.?[)\]]?$", re.IGNORECASE)


class Column(NamedTuple):
    meaning: str
    """A scene-file key, "level", or an ability such as "dex", "dex score" or "dex modifier"."""
    rank: int
    heading: str
    unit: str = ""


def stat_fields(rules: RuleSet) -> dict[str, Field]:
    """What a character brings to any climb. A column called Height, Damage or Initiative means something else."""
    own = {field.key for field in rules.sheet_fields if not field.wears_off}
    fields = fields_of(rules, "climber")
    return {key: field for key, field in fields.items() if key in own or _standard(key) in _SPELLINGS}


def _standard(key: str) -> str:
    return "ac" if key == "defence" else key


@cache
def _meanings(games: tuple[RuleSet, ...]) -> dict[str, tuple[str, int]]:
    names = {meaning: spellings.split() for meaning, spellings in _SPELLINGS.items()}
    for short, ability in ABILITIES.items():
        names[short] = [ability, short]
        names[f"{short} score"] = [f"{ability}score", f"{short}score"]
        names[f"{short} modifier"] = [name + end for name in (ability, short) for end in ("mod", "modifier", "bonus")]
        names.setdefault(key_of(ability), [f"{ability}save", f"{short}save"])
    for roll, short in (*SKILLS[FIFTH].items(), *ROLLS[PATHFINDER].items()):
        names.setdefault(key_of(roll), []).extend(squeezed(roll) + end for end in ("", short, ABILITIES[short]))
    for field in (field for game in games for field in stat_fields(game).values()):
        names.setdefault(_standard(field.key), [squeezed(field.key), squeezed(field.label)])
    ranked = [(name, (meaning, rank)) for meaning, each in names.items() for rank, name in enumerate(each)]
    return dict(reversed(ranked))


def column_called(heading: str) -> Column | None:
    """Words in brackets are part of the name: Save (Wis) is a Wisdom save, and Speed (swim) is nothing that is used."""
    words = with_plain_signs(heading[:100]).strip()
    unit = _UNIT.search(words)
    parts = re.split(r"[(\[{]", words[: unit.start()] if unit else words, maxsplit=1)
    outer, inner, *_ = (re.sub("savingthrows?", "save", squeezed(part)) for part in (*parts, ""))
    meanings = _meanings(tuple(RULE_SETS.values()))

    def meaning(name: str) -> str:
        return meanings.get(name, ("", 0))[0]

    bare = re.sub("(?:bonus|modifier|mod|total)$", "", outer + inner)
    is_part = meaning(bare).endswith(("hp", "ac", "speed")) and not (outer + inner).endswith("total")
    says_it_again = meaning(outer) in ("name", meaning(inner))
    for name in (outer + inner, inner + outer, "" if is_part else bare, outer if says_it_again else ""):
        if name in meanings:
            return Column(*meanings[name], heading, unit[1].lower() if unit else "")
    return None


def columns_called(headings: Sequence[str]) -> list[Column | None]:
    """A Max that follows the hit points is theirs."""
    return [
        Column("hp", 0, heading)
        if squeezed(heading) in ("max", "maximum") and re.search("hp|hitpoints|health", squeezed(before))
        else column_called(heading)
        for before, heading in pairwise(["", *headings])
    ]


def template(rules: RuleSet) -> str:
    """A CSV file for the players to fill in, with one row as an example."""
    fields = {key: field for key, field in stat_fields(rules).items() if field.main}
    example = rules.stock_climbers[0] if rules.stock_climbers else {"name": "Name"}
    cells = {
        field.label + (f" ({rules.unit.symbol})" if field.is_length else ""): str(example.get(key, ""))
        for key, field in fields.items()
    }
    cells |= {"Acrobatics": ""} if rules.name in ROLLS else {}
    return f"{','.join(cells)}\n{','.join(cells.values())}\n"
