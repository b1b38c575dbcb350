"""Games that are files: their odds, their mistakes, their formulas, and the bar that every game is held to."""

import pickle
from collections import Counter
from itertools import product
from pathlib import Path

import icepool
import pytest
from hypothesis import given, strategies as st

from support import scramble
from support.games import FILE_GAMES, GAMES, Game, scene
from topout.storage.games import SHIPPED
from topout_rules import (
    Refusal,
    Table,
    apply,
    parse,
    players_view,
    read_game,
    read_scene,
    register,
    rules_called,
    start,
)
from topout_rules.core import Dice, Influence, ResultNeeded, Roll, faces_by_group, outcome_odds
from topout_rules.engine import climb_check
from topout_rules.fields import all_fields
from topout_rules.forecast.levers import levers
from topout_rules.game_files import Mistakes, review
from topout_rules.game_files.formulas import Formula
from topout_rules.proving import faults_in

SCRAMBLE = (Path(__file__).parents[1] / "data/scramble.toml").read_text("utf-8")


def changed(*pairs):
    text = SCRAMBLE
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def on_the_wall(rules, *lines, dc=None, section=(), **stats):
    rock = {"length": 90, **({} if dc is None else {"dc": dc}), **dict(section)}
    climbers = [{"name": "Ana", "height": 30, "hp": 99, **stats}, "Bo"]
    return Game(*lines, rules=rules, section=[rock], climber=climbers, roll_each="move")


def scrambling(*lines, text=SCRAMBLE, **keys):
    register(read_game(text))
    return on_the_wall("scramble", *lines, **keys)


@pytest.mark.parametrize(
    ("rules", "climb", "dc", "success"),
    [
        ("d20", 2, 15, 0.4),
        ("under", 14, 4, 0.5),
        ("under", 25, 0, 0.95),
        ("under", 3, 9, 0.05),
        ("percentile", 60, 20, 0.4),
        ("3d6", 12, 3, 0.375),
        ("2d6", 2, 0, 5 / 6),
        ("highest", 2, 0, 0.75),
        ("highest", 0, 0, 0.25),
        ("sixes", 3, 0, 91 / 216),
        ("sixes", 3, 3, 0),
        ("wild", 8, 4, 0.8125),
        ("wild", 4, 13, 1 - (1 - 1 / 64) * (1 - 1 / 36)),
        ("fudge", 3, 2, 66 / 81),
    ],
)
def test_the_odds_of_those_that_ship(rules, climb, dc, success):
    assert on_the_wall(rules, dc=dc, climb=climb)["Ana"]["odds"] == pytest.approx(success, abs=1e-6)


def test_those_that_ship_are_files_and_nothing_else():
    assert sorted(path.name for path in SHIPPED.iterdir()) == sorted(f"{name}.toml" for name in FILE_GAMES)
    assert len({type(rules_called(name)) for name in FILE_GAMES}) == 1


@pytest.mark.parametrize("name", [*GAMES, *FILE_GAMES])
def test_every_game_meets_the_bar(name):
    assert faults_in(rules_called(name)) == []


def test_so_do_a_gms_own():
    assert faults_in(read_game(SCRAMBLE)) == faults_in(scramble.Scramble()) == []


def test_the_bar_finds_false_odds_and_a_game_that_cannot_be_finished():
    class Loaded(scramble.GripCheck, frozen=True):
        def thrown(self, random):
            return Roll(self.dice, 12, (6, 6))

    class Cheating(scramble.Scramble):
        def climb_check(self, board, creature, section, on_rope, influences):
            return Loaded(super().climb_check(board, creature, section, on_rope, influences).dice, 9)

    assert "is counted as" in faults_in(Cheating())[0]
    assert "not up a short, easy wall" in faults_in(read_game(changed("[1, 1, 1, 1,", "[1, 9, 9, 9,")))[0]


def test_scramble_plays_as_its_file_says():
    game = scrambling(grip=3)
    odds = {"surge": 1 / 27, "scrape": 18 / 27, "slide": 63 / 216, "tumble": 1 / 216}
    assert game["Ana"]["outcomes"] == pytest.approx(odds)
    assert game.do("climb Ana 3", "climb Ana 1")["Ana"]["height"] == 55
    assert game.active == "Bo"
    assert game.do("round", "climb Ana 0")["Ana"]["height"] == 50
    assert game.do("climb Ana 0 tumble 7")["Ana"]["damage"] == 7
    assert "5d4" in game.text


@pytest.mark.parametrize("stat", ["str", "int", "range"])
def test_a_stat_may_have_a_name_that_python_uses(stat):
    text = changed("grip = 2", f"{stat} = 2", "stat + edge", f"{stat} + edge")
    assert scrambling(text=text, **{stat: 3})["Ana"]["odds"] == pytest.approx(19 / 27)
    for formula in (f"{stat}(1)", f"({stat})(1)", f"(({stat}) ) (1)", f"({stat} or {stat})(1)", f"{stat}.real"):
        with pytest.raises(Refusal):
            Formula("total", formula, [stat])


@pytest.mark.parametrize(
    ("slips", "fix"), [("-5", "cannot be less than 0"), ('"5 ft"', "every length is in the game's unit")]
)
def test_a_distance_is_a_plain_number(slips, fix):
    with pytest.raises(Mistakes, match=f"slide.*{fix}"):
        read_game(changed("slips = 5", f"slips = {slips}"))


@pytest.mark.parametrize("dice", [Dice(7, 6), Dice(2, 6, explodes=True), Dice(4, 3, fudge=True), Dice(1, 100)])
def test_throws_are_counted_as_icepool_counts_them(dice):
    die = icepool.d(dice.sides).explode(depth=dice._depth) - (2 if dice.fudge else 0)
    assert faces_by_group(dice) == [dict(die.pool(dice.count).expand().items())]


def test_conditions_the_rope_and_bonuses():
    assert scrambling(section={"conditions": ["wet"]})["Ana"]["odds"] == pytest.approx(1 / 9)
    assert scrambling("rope top", section={"angle": "ceiling"})["Ana"]["odds"] == pytest.approx(5 / 9)
    assert scrambling("rope top", text=changed("rope = 1", ""), dc=9)["Ana"]["odds"] == 1
    assert scrambling("bonus Ana +1", dc=2)["Ana"]["odds"] == pytest.approx(5 / 9)
    assert scrambling("bonus Ana favour")["Ana"]["odds"] == pytest.approx(19 / 27)
    assert scrambling(section={"conditions": ["wet"]}, text=changed("condition = 1", ""))["Ana"]["odds"] == 1 / 3
    assert on_the_wall("sixes", "bonus Ana +1d6", climb=2, dc=0)["Ana"]["odds"] == pytest.approx(91 / 216)
    assert on_the_wall("d20", "bonus Ana +1d4", climb=2, dc=15)["Ana"]["odds"] == pytest.approx(0.525)


@pytest.mark.parametrize(("edge", "keep"), [(1, min), (2, min), (-1, max)])
def test_where_no_formula_names_edge_each_favour_is_another_throw(edge, keep):
    game, names = rules_called("percentile"), ("special", "success", "failure", "fumble")
    results = [sum(die > most for most in (8, 40, 95)) for die in range(1, 101)]
    ways = Counter(results)
    counts = Counter()
    for throws in product(ways, repeat=1 + abs(edge)):
        share = 1
        for one in throws:
            share *= ways[one] / 100
        counts[names[keep(throws)]] += share
    check = game.check(game.sheet(60), 20, (Influence(edge=edge),))
    assert {one.name: share for one, share in outcome_odds(check).items()} == pytest.approx(counts)


def test_two_dice_that_are_compared_agree_with_a_plain_count():
    text = changed(
        *('{pool = "{stat + edge}d6"}', '{act = "1d6", foe = "2d10"}', "count(pool, 5)", "sum(act) + stat"),
        *("total >= target + 2", "total > max(foe)", '"total >= target"', '"total > min(foe)"'),
        *("count(pool, 2) > 0", "min(foe) != max(foe)"),
    )
    counts = Counter()
    for act, one, other in product(range(3, 9), range(1, 11), range(1, 11)):
        beaten = (act > one) + (act > other)
        counts["surge" if beaten == 2 else "scrape" if beaten else "slide" if one != other else "tumble"] += 1 / 600
    assert scrambling(text=text)["Ana"]["outcomes"] == pytest.approx(counts)


def test_a_distance_can_depend_on_the_throw():
    text = changed("climbs = 10", 'climbs = "4 * total"', "slips = 5", 'slips = "7 * (target - total)"')
    assert scrambling("climb Ana 2", text=text)["Ana"]["height"] == 38
    assert scrambling("climb Ana 0", text=text, dc=2)["Ana"]["height"] == 16
    assert scrambling("rope top", "climb Ana", text=text.replace("rope = 1", ""))["Ana"]["height"] == 34


def test_an_empty_pool_is_no_free_climb_where_a_section_has_one_check():
    game = Game(rules="sixes", section=[{"length": 4, "dc": 9}], roll_each="section").do("climb Ana")
    assert game["Ana"]["height"] == 0
    assert "no dice" in game.text


def test_a_result_has_its_say_and_a_scene_has_its_fail():
    assert "Ana climbs to 50 ft, at a price." in on_the_wall("2d6", "climb Ana 8", dc=0).text
    fail = {"fail": ["stay", "slip 10 by 3"]}
    assert on_the_wall("under", "climb Ana 14", climb=14, dc=2, section=fail)["Ana"]["height"] == 30
    assert on_the_wall("under", "climb Ana 15", climb=14, dc=2, section=fail)["Ana"]["height"] == 20


def test_a_foe_attacks_with_the_same_check_and_a_blow_can_bring_a_hold_check():
    keys = {"section": [{"length": 40}], "climber": [{"name": "Ana", "height": 5, "defence": 16}]}
    game = Game("attack Imp Ana 15", rules="d20", foe=[{"name": "Imp", "attack": 3, "ranged": True}], **keys)
    assert "misses" in game.text
    assert game.do("attack Imp Ana 16 4 failure")["Ana"].items() >= {"damage": 4, "height": 0}.items()
    assert "critical" not in Game("attack Imp Ana 12", rules="2d6", foe=[{"name": "Imp", "ranged": True}]).text


def test_a_total_that_can_mean_two_results_is_asked_about_or_else_is_the_likelier():
    game = on_the_wall("highest", dc=0)
    with pytest.raises(ResultNeeded) as asked:
        apply(game.state, *parse(game.table, "climb Ana 6"), decisions=True)
    assert [result.name for result in asked.value.results.values()] == ["critical", "clean"]
    assert apply(game.state, *parse(game.table, "climb Ana 5"), decisions=True).state.climbers[0].height == 35
    heights = {"6": 38, "6 clean": 38, "6 critical": 42, "6, Critical": 42, "5 price": 35, "critical": 42}
    assert {typed: on_the_wall("highest", f"climb Ana {typed}", dc=0)["Ana"]["height"] for typed in heights} == heights
    with pytest.raises(Refusal, match="is 6, which is clean or critical"):
        game.do("climb Ana 6 miss")
    with pytest.raises(Refusal, match="cannot be 7"):
        game.do("climb Ana 7")


@pytest.mark.parametrize("rules", [*GAMES, *FILE_GAMES])
def test_in_every_game_a_results_name_answers_a_check(rules):
    hopeless = {} if rules == "artifact" else {"dc": 100}
    for result in rules_called(rules).results:
        game = on_the_wall(rules, f"climb Ana {result.name}", **hopeless)
        assert (game["Ana"]["height"] > 30, game["Ana"]["height"] == 0) == (result.grade > 0, result.falls)
        assert f"{result.name}, as the GM judges" in game.text
    assert on_the_wall(rules, "climb success", **hopeless)["Ana"]["height"] > 30
    assert on_the_wall(rules, "climb Ana failure", section={"fail": "slip 5"})["Ana"]["height"] == 25


def test_failure_means_the_mildest_even_where_a_botch_is_listed_first():
    text = changed("falls = true", "", "slips = 5", "falls = true")
    assert scrambling("climb Ana failure", text=text)["Ana"]["height"] == 30


def test_a_name_is_no_answer_for_damage_and_yields_to_a_climber():
    with pytest.raises(Refusal, match="needs a number"):
        Game("struck Ana 2d6 success")
    assert Game("climb Success 19", climber=["Ana", "Success"])["Success"]["height"] > 0
    game = Game("auto success,failure,19", rules="artifact", climber=["Ana", "Bo", "Cy"])
    assert game["Ana"]["height"] > game["Bo"]["height"] == 0


def test_withheld_targets_leave_the_players_the_right_pool():
    public = Table(players_view(Game(rules="sixes", section=[{"length": 9, "dc": 3}], hide_targets=True).state)[0])
    assert climb_check(public, public[0], 1).what_to_roll() == "2d6, counting sixes"


def test_a_suggestion_is_in_the_games_own_scale():
    def eased(rules, dc):
        wall = scene(rules, [{"length": 30, "dc": dc}])
        return [
            line for lever in levers(wall) for one in lever for line in one.tweak(Table(start(wall, 1).state)).lines
        ]

    assert "set section 1 target 1" in eased("sixes", 2)
    assert "set section 1 target 17" in eased("percentile", 30)


def test_a_scene_goes_to_another_process_whole_and_to_another_game():
    game = scrambling(grip=4)
    assert pickle.loads(pickle.dumps(game.state)) == game.state
    tables = {"rules": "scramble", "section": [{"length": 9, "risk": 12}], "climber": [{"name": "Ana", "grip": 4}]}
    assert read_scene(tables, rules="5e").wall.sections[0].target == 12
    assert not all_fields(rules_called("5e"), "effect")["exhaustion"].aliases  # Only a target has another name.
    assert scene("percentile").house.tie_length == 15


MISTAKES = [
    (
        ("total >= target + 2", "totl >= target"),
        '[[result]] 1 ("surge"): when: the name "totl"',
        'Did you mean "total"?',
    ),
    (("speed / 2", "sped / 2"), '[[result]] 1 ("surge"): climbs', 'Did you mean "speed"?'),
    (("count(pool, 5)", "cont(pool, 5)"), "total", 'Did you mean "count"?'),
    (("count(pool, 5)", "count(pool)"), "total", "count(pool, 5)"),
    (("count(pool, 5)", "pool + 1"), "total", "sum(pool)"),
    (("count(pool, 5)", "sum(pool * 999999)"), "total", "sum(pool)"),
    (("count(pool, 5)", "9 ** 9 ** 9"), "total", "It may have"),
    (("count(pool, 5)", "2d6 + stat"), "total", "under dice"),
    (("count(pool, 5)", "open(stat)"), "total", "not known"),
    (("count(pool, 5)", "stat.real"), "total", "not known"),
    (("count(pool, 5)", "1+" * 200 + "1"), "total", "the limit is 300"),
    (("total >= target + 2", "total = 3"), "[[result]] 1", "write =="),
    (("drop // 10", "100 // (drop - 25)"), "fall", "divides by zero when drop is 25"),
    (("{stat + edge}d6", "30d6"), "dice", "50,000 different throws"),
    (("{stat + edge}d6", "100d1000"), "dice", "50,000 different throws"),
    (("{stat + edge}d6", "{stat * 99999}d6"), "dice: pool", "The limit is 100"),
    (("{stat + edge}d6", "1d1!"), "dice: pool", "2 to 1,000 sides"),
    (("{stat + edge}d6", "2d6 + 1"), "dice: pool", "do any sums in total"),
    (('name = "tumble"', 'name = "tumble"\nwhen = "total < 0"'), '[[result]] 4 ("tumble")', "take its when out"),
    (('when = "count(pool, 2) > 0"', ""), '[[result]] 3 ("slide")', "Give it one"),
    (("slips = 5", "slips = 5\nfalls = true"), "[[result]] 3", "only one of"),
    (('"slide"', '"scrape"'), "[[result]] 3", "Rename one"),
    (("slips = 5", "slip = 5"), "[[result]] 3", 'Did you mean "slips"?'),
    (('climbs = "speed / 2"', "", "climbs = 10", ""), "[[result]]", "none is a success"),
    (('name = "scramble"', 'name = "5e"'), "name", "is taken"),
    (('unit = "ft"', 'unit = "yards"'), "unit", "m, ft"),
    (('unit = "ft"', ""), 'the key "unit" is missing', 'unit = "ft"'),
    (("[1, 1, 1, 1, 2, 3]", "[1, 2]"), "[surface]: angles", "needs 6 numbers"),
    (('"Risk"', '"Length"'), "[surface]: word", "one word that is free"),
    (("speed = 30", "speed = 30, hp = 9"), "stats", "every game has"),
    (("speed = 30", "speed = 30, total = 9"), "stats", "Choose another"),
    (("[surface]", "[house]\nrol_each = 'move'\n[surface]"), "[house]", 'Did you mean "roll_each"?'),
    (("[surface]", "[[climber]]\nname = 'Al'\ngrup = 3\n[surface]"), "[[climber]] 1", 'Did you mean "grip"?'),
    (('"total >= target"', '"total / (target - 2) >= 1"'), '[[result]] 2 ("scrape"): when', "target is 2"),
]


@pytest.mark.parametrize(("change", "place", "fix"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_gets_one_message_with_its_place_and_fix(change, place, fix):
    with pytest.raises(Mistakes) as found:
        review(read_game(changed(*change)))
    (message,) = found.value.each
    assert message.startswith(place)
    assert fix in message


def test_every_mistake_is_found_at_once():
    with pytest.raises(Mistakes, match="lists 2 more mistakes") as found:
        read_game(changed("speed / 2", "sped", "drop //", "drp //", "rope =", "rop ="))
    assert len(found.value.each) == 3


def test_a_result_that_never_comes_is_named():
    assert "never" not in "".join(review(read_game(SCRAMBLE)))
    assert '"scrape" can never come' in review(read_game(changed("target + 2", "target")))[-1]


def test_a_fault_that_only_play_brings_out_refuses_the_step():
    game = scrambling(text=changed("drop // 10", "10 // (grip - 5)"), grip=5)
    with pytest.raises(Refusal, match=r"scramble: fall: .* divides by zero when grip is 5"):
        game.do("letgo Ana")


def test_its_help_is_made_from_the_file_and_its_words_stay_words():
    page = read_game(changed('unit = "ft"', 'unit = "ft"\nhelp = "[Hold](on) *tight*"')).help
    assert r"\[Hold\]\(on\) \*tight\*" in page
    assert all(words in page for words in ("2 actions", "**Slide**", "`count(pool, 2) > 0`", "slips `5` ft", "Risk"))


NAMES = {"stat": 3, "target": 0, "pool": (6, 2, 2), "none": ()}
_GROUPS = st.sampled_from(["pool", "none", "pool + none", "(pool if target else none)"])
_SOUND = st.recursive(
    st.sampled_from(["stat", "target", "0", "2", "7.5", "999999"])
    | st.builds("{}({})".format, st.sampled_from(["sum", "min", "max"]), _GROUPS),
    lambda inner: (
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["+", "-", "*", "/", "//", "%", "<", ">=", "==", "!=", "and", "or"]),
            inner,
        )
        | st.builds("({} if {} else {})".format, inner, inner, inner)
        | st.builds("{}({})".format, st.sampled_from(["abs", "floor", "ceil", "-", "1*-"]), inner)
        | st.builds("(not {})".format, inner)
        | st.builds("count({}, {})".format, _GROUPS, inner)
    ),
    max_leaves=8,
)
_PIECES = "stat pool max count ( ) , + * ** << . [ ] 9 1e9 ' \" __import__ lambda : for in if else := { } \n é ~ @ ;"


def formula(text):
    return Formula("here", text, ["stat", "target"], ["pool", "none"])


@given(_SOUND)
def test_a_formula_means_what_python_means_or_says_why_not(text):
    functions = {"floor": lambda x: x // 1, "ceil": lambda x: -(-x // 1), "abs": abs, "sum": sum}
    functions |= {"min": lambda x: min(x, default=0), "max": lambda x: max(x, default=0)}
    functions["count"] = lambda group, least: len([face for face in group if face >= least])
    try:
        expected = eval(text, functions, NAMES)
    except ZeroDivisionError:
        with pytest.raises(Refusal, match="divides by zero"):
            formula(text)(NAMES)
        return
    if abs(expected) <= 1_000_000:
        assert formula(text)(NAMES) == expected
    else:
        with pytest.raises(Refusal, match="goes beyond"):
            formula(text)(NAMES)


@given(st.lists(st.sampled_from(_PIECES.split(" ")), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_text_is_a_number_or_a_refusal(text):
    try:
        assert isinstance(formula(text)(NAMES), int | float)
    except Refusal as refusal:
        assert str(refusal).isprintable()


@given(
    st.sampled_from([line for line in SCRAMBLE.splitlines() if " = " in line]),
    st.sampled_from(["[]", "{}", "true", "-1", "1e400", "nan", '""', '"x"', "[[1]]", "{a = {}}", "2020-01-01", "0.5"]),
)
def test_any_value_of_any_key_gives_a_game_or_a_refusal(line, value):
    try:
        assert review(read_game(changed(line, f"{line.partition(' = ')[0]} = {value}")))
    except Refusal as refusal:
        assert str(refusal).isprintable()
