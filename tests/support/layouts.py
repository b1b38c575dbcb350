"""One monster of each game, and one party, in every layout that Topout reads. A new one is tested by being listed."""

from support.imports import CRAG_APE, SCREE_IMP

TOP, ACTIONS = CRAG_APE.split("Actions\n")
SCORES = "STR DEX CON INT WIS CHA\n18 (+4) 13 (+1) 14 (+2) 6 (−2) 12 (+1) 7 (−2)\n"
SRD_52 = """Crag Ape
Crag Ape
Large Monstrosity, Unaligned
AC 14  Initiative +1 (11)
HP 45 (6d10 + 12)
Speed 30 ft., Climb 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 13 +1 +3 Con 14 +2 +2
Int 6 −2 −2 WIS 12 +1 +1 Cha 7 −2 −2
Skills Athletics +6, Sleight of Hand +3
CR 2 (XP 450; PB +2)
Actions
Multiattack. The ape makes two attacks, using Fist or Slate in any com-
bination.
Fist. Melee Attack Roll: +6 , reach 10 ft. Hit: 8 (1d8 +
301
System Reference Document 5.2.1
4) Bludgeoning damage.
Slate. Ranged Attack Roll: +5, range 25/50 ft. Hit: 7 (1d6 + 4) Slashing damage.
"""
HOMEBREWERY = """{{monster,frame
## Crag Ape
*Large monstrosity, unaligned*
___
**AC** :: 14
**HP** :: 45 (6d10 + 12)
**Speed** :: 30 ft., climb 20 ft.
|   |   | MOD | SAVE |   |   | MOD | SAVE |
|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
|Str| 18| +4 | +4 |Dex| 13| +1 | +3 |
|Con| 14| +2 | +2 |Int| 6| --2 | --2 |
<tr><td><b>WIS</b></td><td>12</td><td>+1</td><td>+1</td><td>CHA</td><td>7</td><td>&minus;2</td><td>-2
> - **Skills** [Athletics](skills.md#athletics) +6, [[Skills|Sleight of Hand]] +3
### Actions
""" + ACTIONS.replace("Fist. Melee Weapon Attack:", "***Fist***. _Melee Weapon Attack:_")
OBSIDIAN = """Notes on apes.
> ```statblock
> "name": "Crag Ape"
> size: Large
> "ac": !!int "14"
> hp: 45
> speed: walk 30 ft., climb 20 ft.
> stats: [18, 13, 14, 6, 12, 7]
> saves:
>   - dexterity: 3
> skillsaves:
>   - name: "[[Rules#Athletics|Athletics]]"
>     desc: "+6"
>   - {Sleight of Hand: 3}
> actions:
>   - [Multiattack, The ape makes two melee attacks or two ranged attacks.]
>   - name: Fist
>     desc: "*Melee Weapon Attack:* `dice:1d20+6|text(+6)` to hit, reach 10 ft. *Hit:* 8 (`1d8 + 4`) force damage."
>   - !!some.Tag
>     name: Slate
>     desc: "Ranged Weapon Attack: +5 to hit, range 25/50 ft. Hit: 7 (1d6 + 4) slashing damage."
> ```
"""
FIFTH_LAYOUTS = {
    "SRD 5.1": CRAG_APE,
    "its PDF": CRAG_APE.replace(" ", "\t\r \xa0").replace("two", "tw o").replace("Weapon", "Weapo n"),
    "through a terminal": CRAG_APE.replace("\n", "\r"),
    "on one line": CRAG_APE.replace("\n", " "),
    "headings, then scores": CRAG_APE.replace(SCORES, SCORES.replace(" ", "\n").replace("\n(", " (")),
    "each score under its heading": CRAG_APE.replace(
        SCORES, "STR\n18 (+4)\nDEX\n13 (+1)\nCON\n14 (+2)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n7 (-2)\n"
    ),
    "scores, then modifiers": CRAG_APE.replace(SCORES, "STR DEX CON INT WIS CHA\n18 13 14 6 12 7\n+4 +1 +2 -2 +1 -2\n"),
    "D&D Beyond": CRAG_APE.replace("Ape\n", "Ape\nLegacy This doesn't reflect the latest rules. Learn More\n")
    + "Description\nMaul. Melee Weapon Attack: +9 to hit. Hit: 35 (10d6) force damage.",
    "5e.tools": CRAG_APE.replace("Ape\n", "Ape\nMM'25\np17\n"),
    "SRD 5.2": SRD_52,
    "SRD 5.2, a cell to a line": SRD_52.replace("Str 18 +4 +4 Dex 13 +1 +3 ", "Str\n18\n+4\n+4\nDex\n13\n+1\n+3\n"),
    "Markdown and HTML": HOMEBREWERY,
    "Obsidian": OBSIDIAN,
    "Obsidian's front matter": "---\n" + OBSIDIAN.split("statblock\n")[1].replace("> ", "").replace("```", "---"),
}

BASIC_LAYOUT = """```statblock
layout: Basic Pathfinder 2e Layout
name: "Scree Imp"
level: "Creature -1"
size: "small"
trait_01: [[fey]]
skills:
  - name: "Skills"
    desc: "__Acrobatics__: +6 (1d20+6); __Athletics__: +3 (1d20+3); "
abilityMods: [1, 3, 0, -1, 1, 0]
speed: 25 feet, climb 15 feet
armorclass:
  - name: AC
    desc: "15; __Fort__: +3 (1d20+3); __Ref__: +7 (1d20+7); __Will__: +4 (1d20+4);"
health:
  - name: ""
  - name: HP
    desc: "9; "
attacks:
  - name: Melee
    desc: "⬻ pick +6 ([[reach|reach 10 feet]]); __Damage__ 1d6+1 (1d6+1) piercing"
  - name: "**Ranged** `pf2:1` pebble"
    desc: "+7 (range increment 20 feet)\\n__Damage__  1d4 + 1 bludgeoning"
```"""
CREATURE_LAYOUT = """name: Scree Imp
level: Creature -1
size: "[[small-b1|Small]]"
skills:
  - Acrobatics: 6
    to Escape: 8
  - Athletics: +3
attributes: [{str: 1}, {dex: 3}, {con: 0}, {int: -1}, {wis: 1}, {cha: 0}]
speed: 25 feet, climb 15 feet
ac: 15
saves: [{fort: 3}, {ref: +7}, {will: 4}]
hp: 9
attacks:
  - {name: ___Melee___ ⬻ pick, bonus: 6, desc: (reach 10 feet), damage: 1d6+1 piercing}
  - {name: ___Ranged___ ⬻ pebble, bonus: +7, damage: 1d4+1 bludgeoning}
"""
PATHFINDER_LAYOUTS = {
    "a book": SCREE_IMP.replace(", Damage", ",\nDamage").replace("Ref +7", "Ref\n+7").replace("climb ", "climb\n"),
    "Archives of Nethys": "Scree Imp\nA creature 3 feet tall.\nElite | Normal | Weak\n"
    + SCREE_IMP.replace(" Creature -1\nSmall Fey", "\nCreature -1\nCNSmallFey").replace(
        "[one-action]", "Single Action"
    ),
    "a web page": SCREE_IMP.replace("Creature ", "Creature").replace("[one-action]", "\ue901").replace("\n", "\n\n"),
    "Markdown": "```pf2e-stats\n# "
    + SCREE_IMP.replace(" Creature -1\nSmall", "\n## Creature -1\n---\n==Small==").replace(
        "Melee [one-action]", "**Melee** `[one-action]`"
    ),
    "on one line": SCREE_IMP.replace("\n", " "),
    "Obsidian's basic layout": BASIC_LAYOUT,
    "Obsidian's creature layout": CREATURE_LAYOUT,
}

CSV = "Name,Athletics,Speed,Dex save,HP,AC\nWrén,+5,30,-1,24,15\nHald,3,25,2,31,17\n"
TABLE_LAYOUTS = {
    "CSV": CSV,
    "semicolons": "\ufeffsep=;\r\n" + CSV.replace(",", ";").replace("\n", ";;\r\n"),
    "pasted cells": CSV.replace(",", "\t").replace("\n", "\r"),
    "a title and a total": f"Tuesday's party,,\n\n{CSV},,,,,\nTotal,8,55,1,55,32\nLast changed in May\n",
    "Markdown": "# Party\n\n| Player | Character | Athletics | Speed | DEX Saving Throw | Max HP | HP | Armor Class |\n"
    "|:--|--|--|--|--|--|--|--:|\n| A | **Wrén** | 5 | 30 ft. | −1 | 24 | 3 | 15 (leather) |\n"
    "| B | [[People/Hald\\|Hald]] | 3.0 | 25' | +2 | 31 | 9 | 17 |\n",
    "a column each": "\tWrén\tHald\nAC\t15\t17\nHP\t24\t31\nSpeed\t30\t25\nAthletics\t5\t3\nDex save\t-1\t2\n",
    "other headings": "character_name,athletics_bonus,Speed (ft),Save,Current HP,hit points,armour class,Height\n"
    "Wrén,5,30,-1,2,20/24,15,5'4\nHald,3,25,2,2,31/31,17,6'\n",
}
