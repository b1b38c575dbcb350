"""Try something: the ready-made stunts, the form, the GM's own file, the key for free, and the phones."""

import pytest

from support.games import GAMES, Game
from support.phones import Party
from support.pilot import playing
from topout.prepare.stunts import ReadyStunt, StuntDraft, own_stunts_path, ready_stunts
from topout.storage.games import SHIPPED
from topout_rules import Table, apply
from topout_rules.view import offers_for

PARTY = [{"name": name, "height": 20, "hp": 40} for name in ("Ana", "Bo")]
WALL = {"rules": "5e", "section": [{"length": 60, "dc": 12}], "climber": PARTY}


@pytest.mark.parametrize("goal", ["top", "bottom"])
@pytest.mark.parametrize("rules", [*GAMES, *sorted(path.stem for path in SHIPPED.glob("*.toml"))])
def test_every_ready_made_stunt_can_be_tried_as_it_stands(rules, goal):
    foes = [{"name": "Old Imp", "alias": "Shape", "height": 20}] * (rules != "artifact")
    state = Game(**WALL | {"rules": rules}, foe=foes, goal=goal).state
    stunts = ready_stunts(Table(state), 0)[0].values()
    assert len(stunts) == (19 if foes else 16)
    for stunt in stunts:
        draft = StuntDraft(Table(state), 0, stunt)
        command = draft.command(draft.texts)
        assert "Nothing:" not in repr(draft.rows("then") + draft.rows("else")), stunt.name
        assert "Imp" not in command.text
        assert apply(state, command).log


def test_the_outcomes_start_with_a_clock_and_leave_out_what_only_passes_time():
    table = Game(**WALL, clock=[{"name": "Alarm", "size": 3}]).table
    heads = [kind.head for kind in StuntDraft(table, 0, ReadyStunt("")).kinds()]
    assert heads[:2] == ["tick", "leap"]
    assert not {"next", "auto", "round", "deathsave", "act"} & set(heads)


def test_the_enter_list_is_no_longer():
    names = [offer.name for offer in offers_for(Game(**WALL).table, 0)]
    assert (names.count("try"), names.count("act")) == (1, 0)


async def test_the_odds_follow_the_dc_and_the_stunt_is_one_step():
    async with playing((80, 24), **WALL) as gm:
        await gm.type("/swing<enter>")
        assert "Needs 15 (30%)" in gm.text
        assert "If it fails: A fall of 20 ft for Ana: 2d6" in gm.text
        await gm.type("<down><down>11")
        assert "Needs 11 (50%)" in gm.text
        await gm.type("<enter>11<enter>")
        assert gm.climber("Ana").height == 40
        await gm.type("u")
        assert (gm.climber("Ana").height, gm.climber("Ana").spent) == (20, 0)
        assert "Undone: Ana swings across, and succeeds." in gm.text  # Not the notice that she has no Acrobatics.


def test_a_blast_is_saved_against_at_the_dc_in_the_form():
    game = Game(**WALL, foe=[{"name": "Imp", "height": 20}])
    blast = next(one for one in ready_stunts(game.table, 0)[0].values() if one.name == "Blast a foe")
    draft = StuntDraft(game.table, 0, blast)
    assert draft.command(draft.texts | {"dc": "18"}).then == ("check Imp on dexterity 18 for 8d6 half",)


async def test_a_stunt_is_made_from_nothing_kept_and_found_again():
    async with playing(**WALL) as gm:
        await gm.type("/yodel<enter><up><enter>strike<enter><down>1d4<enter>")
        assert "Strike Ana for 1d4" in gm.text
        await gm.type("yodels<down>perf<ctrl+s><escape>")
        await gm.type("<down><enter>xyodel<enter>")
        assert "Strike Bo for 1d4" in gm.text
        await gm.type("<ctrl+s><up><up>x<enter>")
    assert own_stunts_path().read_text("utf-8").count("[[stunt]]") == 1


async def test_a_broken_file_is_named_and_left_alone():
    own_stunts_path().parent.mkdir(parents=True, exist_ok=True)
    own_stunts_path().write_text(broken := '[[stunt]]\nname = "X"\nskil = "y"\n', "utf-8")
    async with playing(**WALL) as gm:
        await gm.type("<enter>x")
        assert "Your own stunts were skipped" in gm.text
        await gm.type("ladder<enter><ctrl+s>")
        assert "skil" in gm.text
    assert own_stunts_path().read_text("utf-8") == broken


async def test_one_key_makes_an_action_free_even_with_no_time_left():
    async with playing(**WALL) as gm:
        await gm.type("e<up><enter>$j30<enter>")
        assert (gm.climber("Ana").height, Table(gm.state).active) == (30, 1)
        await gm.type("<down><enter>$xsings<enter>")
        assert (gm.news, gm.climber("Bo").spent) == ("Bo sings.", 0)


def test_a_seated_player_rolls_on_their_phone_knowing_the_odds_and_the_cost():
    party = Party()
    party.gm('try Ana "swings across" on athletics 15 then "leap @who 25" else "letgo @who"')
    controls = party["Ana"].controls
    assert (party.asked, controls.words, controls.main.odds) == (["Ana"], "Ana swings across.", "Needs 15 (40%)")
    assert controls.main.risk == "If it fails: A fall of 20 ft for Ana: 2d6 damage"
    assert controls.main.risk in party.controller.question.story
    party.tap("Ana", total="16")
    assert party.session.state.climbers[0].height == 25
    party.gm("reroll 3")
    party.gm_replies("fall")
    assert party.session.state.climbers[0].height == 0


def test_a_player_starts_no_stunt_and_nothing_free():
    ids = [button.id.split()[0] for button in Party()["Ana"].controls.buttons]
    assert ("act" in ids, "try" in ids) == (True, False)


@pytest.mark.parametrize("is_awake", [True, False])
def test_space_passes_a_passenger_by_unless_their_player_is_awake(is_awake):
    party = Party()
    party.wait(60, ["Bo"] * is_awake)
    party.gm("carry Bo by Ana", "end Ana")
    assert Table(party.session.state).active == (1 if is_awake else 2)
    if is_awake:
        assert party["Bo"].controls.words == "Bo is carried, and can act."
        assert party.tap("Bo", "Do something else", blank="sings").outcome == "done"
        assert Table(party.session.state).active == 2
        party.gm("round", "end Ana", "")
        assert party.news.startswith("Bo waits")


async def test_a_fall_sets_apart_what_somebody_may_have_and_a_die_can_stop_it():
    async with playing((80, 24), **WALL) as gm:
        await gm.type(':try Ana swings on athletics 15 then "leap @who 50" else "letgo @who" 9<enter>')
        text = gm.text
        assert text.index("Let them fall") < text.index("If somebody has it") < text.index("Feather Fall")
        assert "17% that a d6" in text
        await gm.type("8b")
        assert (gm.climber("Ana").height, gm.climber("Ana").damage) == (50, 0)


async def test_its_words_and_its_lines_follow_the_friend_who_is_chosen():
    async with playing(**WALL | {"climber": [*PARTY, {"name": "Old Tom"}]}) as gm:
        await gm.type("/guidance<enter><up><up><up><up>old")
        await gm.type("<enter>")
        assert gm.news == "Ana guides Old Tom. Old Tom has +1d4 on the next roll."


@pytest.mark.parametrize(("rules", "words"), [("5e", "Move Ana to 40 ft"), ("unbound", "Move Ana to 26.1 m")])
def test_a_distance_has_its_unit(rules, words):
    table = Game(**WALL | {"rules": rules}).table
    swing = next(one for one in ready_stunts(table, 0)[0].values() if "leap @who {20 ft}" in one.then)
    assert StuntDraft(table, 0, swing).rows("then") == [words]
