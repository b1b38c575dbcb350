"""The prompt: typed rolls, questions and the : line."""

import re

import pytest

from support.pilot import Gm, playing, running
from topout.climb.session import Session
from topout.ui.screens.play.screen import PlayScreen
from topout_rules import limits

HANGING = [{"name": "Ana", "height": 12}, {"name": "Bo", "height": 9}]
IMPS = [{"name": name, "ranged": True} for name in ("Imp", "Orc")]


async def test_digits_and_enter_are_a_players_own_roll():
    async with playing() as gm:
        await gm.type("19<backspace>2")
        assert "Enter takes the roll: 12" in gm.text
        await gm.type("<enter>")
        assert gm.climber("Ana").height == 3


async def test_a_sum_reaches_the_rules_whole():
    async with playing() as gm:
        await gm.type("2+5<enter>")
        assert "called as 7" in gm.news


async def test_a_roll_that_the_rules_refuse_is_forgotten():
    async with playing() as gm:
        await gm.type("99<enter>")
        assert "cannot be 99" in gm.text
        await gm.type("15<enter>")
        assert gm.session.now.number == 1


@pytest.mark.parametrize(("keys", "taken"), [("<enter>", 1), ("11<enter>", 11), (" <enter>", 1)])
async def test_a_total_that_the_dice_cannot_give_takes_a_second_enter(keys, taken):
    async with playing() as gm:
        await gm.type("1<enter>")
        assert "2d10+2, which gives 4 to 22" in gm.text
        assert gm.session.now.number == 0
        await gm.type(keys)
        assert f"{taken} against TN 12" in gm.news


@pytest.mark.parametrize(
    ("keys", "logged"),
    [
        ("15,12,9a", ["called as 15", "called as 12", "called as 9"]),
        ("7s<enter>", ["takes 7"]),
        ("17s4<enter>", ["takes 4", "called as 17"]),
        ("20,3,19f2", ["Orc", "called as 20", "called as 19"]),
        ("17]j<enter>", ["Bo", "called as 17"]),
        ("17s<escape><enter>", ["called as 17"]),
    ],
)
async def test_rolls_typed_before_a_key_are_used(keys, logged):
    async with playing(climber=HANGING, foe=IMPS) as gm:
        await gm.type(keys)
        assert [part for part in logged if part not in gm.news] == []


async def test_a_bad_entry_is_explained_and_changes_nothing():
    async with playing(climber=[{"name": "Ana", "damage": 4}]) as gm:
        for entry in ("", "2.5", "abc", "nan", "-3"):
            for keys in (f"s{entry}<enter>", f"H<backspace>{entry}<enter>"):
                await gm.type(keys)
                assert gm.notice, keys
                assert gm.screen.prompt.field.value == entry
                await gm.type("<escape>")
        assert gm.session.now.number == 0


async def test_table_dice_ask_for_each_roll_and_escape_cancels_the_whole_step():
    async with playing(climber=HANGING) as gm:
        for keys, shown in (
            ("t55n", "Ana's Agility roll: d100. Needs 40 or under (40%). Total:"),
            ("*", "Bo's Agility roll"),
            ("101<enter>", "cannot be 101"),
            ("99<enter>", "Bo's hold check: 2d10 +2. Needs 12"),
        ):
            await gm.type(keys)
            assert shown in gm.text
        await gm.type("<escape>")
        assert gm.session.now.number == 0
        await gm.type("55n*99<enter>20<enter>")
        assert gm.state.round == 2


async def test_a_doubted_total_keeps_the_others_in_their_places():
    async with playing() as gm:
        await gm.type("15,1,9a")
        assert "not 1" in gm.text
        await gm.type("12<enter>")
        assert re.findall(r"called as (\d+)", gm.news) == ["15", "12", "9"]


async def test_a_stray_letter_is_explained_and_does_not_jam_a_table_dice_prompt():
    async with playing() as gm:
        await gm.type("tcf")
        assert "Type the total" in gm.text
        await gm.type("*")
        assert gm.session.now.number == 1


async def test_a_question_left_open_is_asked_again_on_resuming():
    async with playing(climber=HANGING) as gm:
        await gm.type("ts3<enter>")
        path = gm.session.path
    async with running(lambda: PlayScreen(Session.resume(path)), driver=Gm) as gm:
        assert "Ana's hold check" in gm.text
        await gm.type("20<enter>")
        assert gm.climber("Ana").damage == 3


async def test_left_and_word_keys_work_in_a_field_and_never_reach_the_game():
    async with playing(climber=HANGING, foe=IMPS[:1]) as gm:
        await gm.type("<alt+f><alt+b><alt+d><left><right><alt+right>")
        await gm.type("None to<left>w<alt+b><alt+left>so <alt+f>and <up><ctrl+r><enter>")
        assert gm.news == "Note: so one and two"
        assert gm.session.now.number == 1


async def test_a_short_list_takes_a_number_the_arrows_or_a_click():
    async with playing() as gm:
        await gm.type("G2G<right><right><enter>G")
        await gm.click("4  loose")
        assert gm.state.wall.sections[0].conditions == ("wet", "slick", "loose")


async def test_the_command_line_completes_remembers_and_runs_actions():
    async with playing(climber=["Ana", "Old Tom"]) as gm:
        await gm.type(":cli<tab>m<tab>ol<tab>")
        assert ':climb "Old Tom"' in gm.text
        await gm.type("15<enter>:<up><enter>")
        assert gm.climber("Old Tom").height == 6
        await gm.type(":undo<enter>")
        assert gm.climber("Old Tom").height == 3
        await gm.type(":climg<enter>")
        assert 'Did you mean "climb"' in gm.text
        await gm.type(":q<enter>")
        assert gm.ended


async def test_tab_or_a_paste_at_the_limit_is_harmless():
    async with playing() as gm:
        line = "end".ljust(limits.LINE - 1) + "A"
        await gm.type(":")
        await gm.paste(line)
        await gm.type("<tab>")
        assert "A line can hold at most" in gm.text
        await gm.paste("more")
        assert gm.screen.prompt.field.value == line


async def test_pasted_text_is_never_run_as_keys_but_a_pasted_roll_is_typed():
    async with playing() as gm:
        await gm.paste("a q u")
        assert "never run as keys" in gm.text
        await gm.paste("15\n")
        await gm.type("<enter>")
        assert "called as 15" in gm.news
        assert gm.session.now.number == 1


async def test_a_long_answer_scrolls_and_the_next_starts_at_its_beginning():
    async with playing((80, 24)) as gm:
        await gm.type("s")
        await gm.paste("1 " * 60)
        await gm.type("99")
        assert gm.text.splitlines()[-2].endswith("1 99")
        await gm.type("<escape>o")
        assert gm.text.splitlines()[-2] == " Fix the rope at: top"


@pytest.mark.parametrize("keys", ["1.5<enter>", "1*5<enter>", "tc1.5<enter>", "<enter>1*5c"])
async def test_a_stray_character_never_joins_two_numbers_into_one(keys):
    async with playing() as gm:
        await gm.type(keys)
        assert gm.session.now.number == 0
        assert "number" in gm.notice


async def test_a_number_typed_before_heal_is_the_amount():
    async with playing(climber=[{"name": "Ana", "damage": 9}]) as gm:
        await gm.type("3H<enter>")
        assert gm.climber("Ana").damage == 6


async def test_a_roll_typed_before_the_rope_is_not_dropped_in_silence():
    async with playing() as gm:
        await gm.type("7o<enter>")
        assert "nothing for 7 to answer" in gm.notice


async def test_a_typed_roll_waits_through_a_form():
    async with playing() as gm:
        await gm.type("17iAnn<enter>")
        assert "Enter takes the roll: 17" in gm.prompt


async def test_table_dice_say_which_key_rolls_for_the_players():
    async with playing() as gm:
        assert "* rolls one for them" in (await gm.type("t")).notice
        assert "Type the total, or * rolls it" in gm.prompt


@pytest.mark.parametrize("key", " aA")
async def test_with_table_dice_no_number_of_taps_takes_a_roll_from_a_player(key):
    async with playing() as gm:
        await gm.type(f"t{key * 3}<enter>")
        assert "Ana's climb" in gm.prompt
        assert (gm.session.now.number, gm.screen.controller.waiting.earlier) == (0, ())


@pytest.mark.parametrize(
    ("keys", "same_as"), [("t*", " "), ("t *", " "), ("t&", "a"), ("ta15 *&", "15a"), ("tA&", "A")]
)
async def test_with_table_dice_two_keys_of_their_own_roll_for_the_players(keys, same_as):
    async with playing(rules="unbound") as gm:
        rolled = (await gm.type(same_as)).state
        await gm.type(f"u{keys}")
        assert gm.state == rolled


async def test_with_table_dice_space_still_takes_a_foes_turn_and_a_roll_that_cannot_fail():
    party = [{"name": "Ana", "athletics": 20, "height": 10}]
    async with playing(rules="5e", section=[{"length": 200}], climber=party, foe=IMPS[:1]) as gm:
        await gm.type("t ")
        assert gm.climber("Ana").height == 40
        await gm.type(" ")
        assert "Imp" in gm.news


@pytest.mark.parametrize("before", ["", "<enter>", "tc", "L"], ids=["prompt", "actions", "roll", "fall"])
@pytest.mark.parametrize("typed", ["9+1d4", "9+D4", "9+ u", "9-c"])
async def test_nothing_is_a_command_in_the_middle_of_a_number(before, typed):
    async with playing(climber=HANGING) as gm:
        await gm.type(before + typed)
        assert gm.screen.prompt.field.value == typed
        assert gm.session.now.number == 0


@pytest.mark.parametrize(("typed", "advice"), [("9+1d4", "such as 9+3"), ("12d", "12,d")])
async def test_dice_are_no_roll_and_the_message_says_what_to_type(typed, advice):
    async with playing(climber=HANGING) as gm:
        await gm.type(f"{typed}<enter>")
        assert advice in gm.notice
        assert gm.session.now.number == 0


async def test_a_comma_ends_a_roll_before_d_and_dice_may_be_an_amount():
    async with playing(climber=HANGING) as gm:
        await gm.type("20,d")
        assert gm.climber("Ana").height == 9
        await gm.type("2d4+3s<enter>")
        assert 5 <= (gm.screen.controller.waiting or gm).state.climbers[0].damage <= 11


async def test_in_a_tall_terminal_a_message_of_two_rows_moves_no_panel():
    async with playing() as gm:
        before = gm.screen.panels.size
        gm.screen.say("word " * 30)
        assert (await gm.settle()).text.count("word") == 30
        assert gm.screen.panels.size == before
        await gm.resize(120, 24)
        await gm.type("j")
        assert gm.screen.message_line.size.height == 1


async def test_dice_that_take_long_to_say_move_up_and_leave_the_odds_whole():
    ana = [{"name": "Ysolde", "height": 10}]
    async with playing((80, 24), rules="wild", climber=ana) as gm:
        above, sentence = gm.text.splitlines()[-3:-1]
        assert "1d6! (skill) and 1d6! (wild), taking the higher." in above
        assert re.search(r"Ysolde rolls as above\. Needs 4 \(\d+%; \d+% to fall\)\. Space rolls", sentence)


async def test_a_letter_needs_no_layout_and_a_long_line_scrolls_both_ways(monkeypatch):
    async with playing((80, 24)) as gm:
        await gm.type("NStart")
        with monkeypatch.context() as patch:
            patch.setattr(gm.screen, "_refresh_layout", None)
            await gm.type(" here")
        assert gm.prompt.endswith("Start here")
        await gm.paste(" and on" * 20 + " to the end")
        await gm.until(lambda: gm.prompt.endswith("to the end"))
        assert "Start" not in gm.prompt
        await gm.type("<left>" * 10 + "<delete>" * 10)
        await gm.until(lambda: len(gm.prompt) > 75)
        await gm.type("<ctrl+w>" * 38)
        await gm.until(lambda: "Start" in gm.prompt)
        assert gm.prompt.endswith("Start here and on")
