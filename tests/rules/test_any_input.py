"""Whatever is typed, or is in a file, gives a result or a refusal that is safe to print."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import example, given, strategies as st

from support.games import GAMES, Game
from support.strategies import random_scene
from topout_rules import Refusal, default_rules, load_every_game, read_scene, report, rules_called, start
from topout_rules.fields import numbers, readers
from topout_rules.fields.catalogue import KINDS, all_fields, fields_of
from topout_rules.fields.values import as_typed
from topout_rules.language.verbs import verbs_of
from topout_rules.scene.reading import top_keys

_KEYS = sorted({key for kind in KINDS for key in all_fields(default_rules(), kind)})
_AWKWARD = ["nan", "inf", "-1", "1e9", "7,5", "1,000", "12 m", "3 ft", "90°", "top", "2d6", "9d9999", "", "²", "٣"]
_AWKWARD += ["00", "_", '"', "#", "=", "by", "none", "favour", "9" * 5000, "\x1b[2J", "51-60", "\ud800"]
_AWKWARD += ["+", "2+5", "-2+1", "+5", "1d6-1d4", "80'", "catch", "float", "grab", "cut", "round 3", "advantage"]
_WORDS = st.sampled_from([*_KEYS, *_AWKWARD, "Ana", "Imp", "section", "foe", "house", "scene", "1", "15"]) | st.text(
    max_size=4
)
_GAMES = st.sampled_from(GAMES)
_VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.dates() | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=3),
    max_leaves=5,
)


@given(
    _GAMES,
    st.lists(st.tuples(st.sampled_from(list(verbs_of(default_rules()))), st.lists(_WORDS, max_size=5)), max_size=12),
)
def test_any_command_gives_a_step_or_a_printable_refusal(rules, commands):
    game = Game(rules=rules, climber=[{"name": "Ana", "height": 12}, "Bo"], foe=[{"name": "Imp"}])
    for verb, words in commands:
        try:
            game.do(" ".join([verb, *words]))
        except Refusal as refusal:
            assert readers.printable(str(refusal)) == str(refusal)
    assert not any(map(readers.is_control, game.text.replace("\n", "")))


@given(_GAMES, st.sampled_from(["section", "climber", "foe", "house", "hazard"]), st.data())
def test_any_scene_tables_give_a_scene_or_a_printable_refusal(rules, kind, data):
    tables = {"section": {"length": 9}, "climber": {"name": "Ana"}, "foe": {"name": "Imp"}, "house": {}}
    tables["rules"] = rules
    load_every_game()  # Or the first key that is not known would add to those that are drawn.
    kinds = (kind, "effect") if kind == "hazard" else (kind,)
    keys = st.sampled_from([key for one in kinds for key in all_fields(rules_called(rules), one)])
    tables[kind] = tables.get(kind, {"name": "Ledge"}) | data.draw(st.dictionaries(keys, _VALUES, max_size=2))
    tables |= data.draw(st.dictionaries(st.sampled_from(top_keys()), _VALUES, max_size=1))
    try:
        assert report(start(read_scene(tables), 1).state)["round"] == 1
    except Refusal as refusal:
        assert readers.printable(str(refusal)) == str(refusal)


@given(st.text("[]{}\"'\\#=.,\n aT1-\x00", max_size=40))
@example("a = " + "[" * 100_000)
@example("a = " + "9" * 100_000)
@example('"' * 300_001)
def test_any_text_that_is_no_scene_gives_a_printable_refusal(text):
    try:
        read_scene(text)
    except Refusal as refusal:
        assert readers.printable(str(refusal)) == str(refusal)
    else:
        raise AssertionError("read as a scene")


@given(st.from_regex(r"[0-9]{0,4} ?[dD][0-9%]{0,5}( ?[+-] ?[0-9]{0,6})?", fullmatch=True) | st.text(max_size=8))
def test_any_dice_are_within_the_limits_and_read_back_or_are_refused(text):
    with suppress(Refusal):
        dice = numbers.dice(text)
        assert dice.count <= 100
        assert numbers.dice(str(dice)) == dice


@pytest.mark.parametrize("rules", GAMES)
def test_every_value_that_a_form_shows_reads_back_the_same(rules):
    for seed in range(20):
        scene = random_scene(Random(seed), rules)
        things = {"scene": [scene], "section": scene.wall.sections, "climber": scene.climbers, "foe": scene.foes}
        for kind, some in (things | {"house": [scene.house], "hazard": scene.hazards}).items():
            for thing, field in product(some, fields_of(rules_called(rules), kind).values()):
                if field.key != "section":  # A hazard's is typed as a name or a number, and kept as a place.
                    assert field.read(as_typed(field, field.value_in(thing))) == field.value_in(thing)
