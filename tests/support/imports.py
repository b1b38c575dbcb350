"""Sheets, exports and stat blocks of our own making."""

import io
import json

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from topout.prepare.importing.reading import read_contents, read_paste
from topout_rules import rules_called

CRAG_APE = """Crag Ape
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 30 ft., climb 20 ft.
STR DEX CON INT WIS CHA
18 (+4) 13 (+1) 14 (+2) 6 (−2) 12 (+1) 7 (−2)
Saving Throws Dex +3
Skills Athletics +6, Sleight of Hand +3
Senses passive Perception 11
Challenge 2 (450 XP)
Actions
Multiattack. The ape makes two melee attacks or two ranged attacks.
Fist. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 8 (1d8 + 4) bludgeoning damage.
Slate. Ranged Weapon Attack: +5 to hit, range 25/50 ft., one target. Hit: 7 (1d6 + 4) slashing damage.
"""
SCREE_IMP = """Scree Imp Creature -1
Small Fey
Perception +4; darkvision
Skills Acrobatics +6 (+8 to Escape), Athletics +3, Cliff Lore +2
Str +1, Dex +3, Con +0, Int –1, Wis +1, Cha +0
AC 15; Fort +3 (+5 vs. Shove), Ref +7, Will +4
HP 9
Speed 25 feet, climb 15 feet
Melee [one-action] pick +6 [+1/-4] (fatal 1d10, reach 10 feet), Damage 1d6+1 piercing
Ranged [one-action] pebble +7 (range increment 20 feet), Damage 1d4+1 bludgeoning
"""
SHEET = {
    "CharacterName": "Zoë",
    "ClassLevel": "Fighter 5",
    "STR": "16",
    "STRmod": "+3",
    "DEX": "14",
    "DEXmod ": "+2",
    "Athletics": "+6",
    "Acrobatics": "2",
    "ST Dexterity": "+2",
    "Speed": "30",
    "HPMax": "44",
    "HPCurrent": "12",
    "AC": "17",
}


def pdf(*pages, password=None, cipher="RC4-128", has_text=False):
    """Each page is its fields. As in D&D Beyond's export, the file has no list of them."""
    writer = PdfWriter()
    for fields in pages:
        page = writer.add_blank_page(200, 200)
        page[NameObject("/Annots")] = ArrayObject(_widget(name, value) for name, value in fields.items())
        if has_text:
            font = DictionaryObject({NameObject("/F1"): DictionaryObject()})
            page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): font})
    if password is not None:
        writer.encrypt(password, "owner", algorithm=cipher)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def _widget(name, value):
    held = NameObject(value) if value.startswith("/") else TextStringObject(value)
    entries = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": held}
    return DictionaryObject({NameObject(key): entry for key, entry in entries.items()})


def export(ranks=(), scores=(), feats=(), **more):
    """Pathbuilder's JSON for Ilsa, who is of level 8 with Strength +4 and Dexterity +2."""
    skills = (
        "acrobatics arcana crafting deception diplomacy intimidation medicine nature occultism performance religion"
    )
    untrained = dict.fromkeys(f"{skills} society stealth survival thievery".split(), 0)
    build = {
        "name": "Ilsa",
        "level": 8,
        "abilities": {"str": 19, "dex": 14, "con": 12, "int": 10, "wis": 10, "cha": 8} | dict(scores),
        "attributes": {
            "ancestryhp": 8,
            "classhp": 10,
            "bonushp": 2,
            "bonushpPerLevel": 1,
            "speed": 25,
            "speedBonus": 5,
        },
        "proficiencies": untrained
        | {"athletics": 4, "perception": 2, "fortitude": 4, "reflex": 2, "will": 2}
        | dict(ranks),
        "feats": [[feat, None, "Skill Feat", 1] for feat in feats],
        "mods": {},
        "acTotal": {"acProfBonus": 10, "acTotal": 26, "shieldBonus": None},
    }
    return json.dumps({"success": True, "build": build | more})


def everybody(source, rules=None):
    rules = rules and rules_called(rules)
    found = read_contents([("file", source)], rules) if isinstance(source, bytes) else read_paste(source, rules)
    return found.creatures


def only(source, rules=None):
    (creature,) = everybody(source, rules)
    return creature


def values(creature, keys):
    """A value that is assumed has a question mark after it."""
    found = ((key, creature.values[key].value) for key in keys.split())
    return [f"{value}?" if key in creature.assumed else value for key, value in found]
