"""What a GM asks for, in a form or on the command line: a plain wall as a book gives it, or one that is made up."""

from collections.abc import Mapping
from typing import Any

from topout_rules.core import Field, RuleSet, by_key
from topout_rules.fields import as_toml, fields_of, kinds, numbers, readers, tidy
from topout_rules.improvise.fitting import TomlTable, given, improvise, usual_height
from topout_rules.improvise.terrains import TERRAINS, WEATHERS, terrain_called, weather_called
from topout_rules.scene import Party

Wish = Mapping[str, Any]
"""What some of `wish_fields` have read, by key. Any that is missing has its usual answer."""

_ANY, _USUAL_TERRAIN = "Any", "castle"
_ROLLS = {"one check": "section", "every move": "move"}


def wish_fields(rules: RuleSet) -> dict[str, Field]:
    """Each one's first option is its usual answer."""
    rolls = sorted(_ROLLS, key=lambda words: _ROLLS[words] != rules.house().roll_each)
    target, how = rules.words.target, "Type a word of its name, or press Space for the list."
    fields = [
        Field("height", "Height", readers.optional(numbers.length(rules.unit, 1)), f"in {rules.unit.plural}"),
        Field("target", target, readers.optional(numbers.whole(-100, 1000)), f"the book's {target}, if it gives one"),
        kinds.choice("direction", "Direction", ("up", "down")),
        fields_of(rules, "section")["fail"],
        Field("roll_each", "Checks", _roll_each, "one check for the wall, at its middle, or every move", tuple(rolls)),
        kinds.flag("rope", "Rope", "the best climber goes first, and fixes it for the others"),
        Field(
            "terrain",
            "Terrain",
            lambda typed: None if typed == _ANY else terrain_called(typed),
            f"With a terrain and no {target}, a wall is made up. {how}",
            (_ANY, *(one.label for one in TERRAINS.values())),
        ),
        Field("weather", "Weather", weather_called, how, tuple(one.label for one in WEATHERS.values())),
    ]
    return by_key(field for field in fields if field.key != "target" or rules.surface_matters)


def _roll_each(typed: object) -> str:
    return _ROLLS.get(str(typed)) or readers.choice(tuple(_ROLLS.values()))(typed)


def is_plain(wish: Wish) -> bool:
    """It gives a target, or a height and no terrain, so nothing is to be added to the wall."""
    return wish.get("target") is not None or bool(wish.get("height") and not wish.get("terrain"))


def wall_for(rules: RuleSet, party: Party, wish: Wish, seed: int) -> TomlTable:
    """The tables of a scene file, less its climbers. On a plain wall, the terrain and the weather are only scenery."""
    terrain, weather, has_rope = wish.get("terrain"), wish.get("weather", "fair"), wish.get("rope", True)
    height = wish.get("height") or usual_height(rules, terrain or _USUAL_TERRAIN)
    is_down = wish.get("direction") == "down" or (terrain and TERRAINS[terrain].goal == "bottom")
    fail = {"fail": as_toml(fields_of(rules, "section")["fail"], wish["fail"])} if wish.get("fail") else {}
    house = {"roll_each": each} if (each := wish.get("roll_each")) not in (None, rules.house().roll_each) else {}
    if not is_plain(wish):
        wanted = given(goal=is_down and "bottom", house=house | fail)
        return improvise(rules, party, terrain or _USUAL_TERRAIN, height, weather, seed, wanted, has_rope)
    target = {} if wish.get("target") is None else {rules.words.target.lower(): wish["target"]}
    title = (
        TERRAINS[terrain].title if terrain else f"A {'descent' if is_down else 'wall'} of {rules.unit.words(height)}"
    )
    return given(
        title=WEATHERS[weather].title.format(title),
        rules=rules.name,
        terrain=terrain,
        weather=weather != "fair" and weather,
        goal=is_down and "bottom",
        lead=has_rope,
        house=house,
        defences=[] if rules.defences else None,
        section=[{"length": tidy(height), **target, **fail}],
    )
