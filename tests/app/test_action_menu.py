"""What do they do? The list on one key, the palette's words, and foes."""

import pytest

from support import scramble
from support.games import GAMES, Game
from support.pilot import playing
from topout.controls.catalogue import play_controls
from topout.controls.control import Keymap
from topout.ui.screens.play.menus.actions import ActionMenu
from topout.ui.screens.play.questions import Ask, Menu
from topout.ui.screens.play.requests import Situation
from topout_rules import RULE_SETS, Refusal, apply, register, unregister
from topout_rules.core.game_parts import Cost
from topout_rules.engine.action import SoloAction, actions_of
from topout_rules.engine.checks import hold_check
from topout_rules.view.offers import action_for, offers_for, offers_named

PARTY = [
    {"name": "Ana", "height": 10, "hp": 30, "damage": 3},
    {"name": "Bo", "height": 9, "hp": 30},
    {"name": "Cy", "height": "top"},
    {"name": "Di", "height": 8, "hp": 5, "damage": 5},
]
IMPS = [{"name": "Imp", "height": 10, "hp": 9, "chases": True}, {"name": "Orc", "ranged": True}]


def busy_scene(rules):
    return Game("tie Ana Bo", rules=rules, climber=PARTY, foe=IMPS, rope="top")


def ways(request, keys):
    """Each step that a request can lead to, and the keys that it takes besides what is typed."""
    if isinstance(request, Menu):
        assert len(request._choices) <= 9
        for choice in request._choices:
            yield from ways(choice.value, keys + 1)
    elif isinstance(request, Ask):
        yield from ways(request.answer("5"), keys + 1)
    elif callable(request):  # The list of stunts, where typed words need only Enter.
        yield request().answer("sings")().intent, keys + 1
    else:
        yield request.intent, keys


@pytest.mark.parametrize("rules", GAMES)
def test_everything_on_offer_is_accepted_and_takes_at_most_four_keys(rules):
    game = busy_scene(rules)
    for who in game.table.order:
        menu = ActionMenu(Situation(game.state, who, Keymap(play_controls(game.table.rules), {}).labels))
        found = [way for _, choice in menu._choices for way in ways(choice.value, 2)]
        assert len(found) == len(offers_for(game.table, who))
        assert max(keys for _, keys in found) <= 4
        for intent, _ in found:
            assert apply(
                game.state, getattr(intent, "command", None) or action_for(game.table, intent.offer, intent.blank)
            ).log


@pytest.mark.parametrize("rules", GAMES)
def test_every_action_is_offered_or_refused_with_a_reason_that_fits(rules):
    game = busy_scene(rules)
    for climber in game.state.climbers:
        for action in (kind for kind in actions_of(game.table.rules).values() if kind.name not in ("hide", "rope")):
            try:
                offers = offers_named(game.table, climber.id, action.name)
            except Refusal as refusal:
                offers = "that is for a foe" not in str(refusal)
            assert offers, (climber.name, action.name)


async def test_the_list_has_only_what_is_possible_with_its_cost_and_odds():
    async with playing((80, 24), rules="pf2e", climber=PARTY[:3], rope="top") as gm:
        await gm.type("jj<enter>")
        assert "What does Cy do?" in gm.text
        assert "Haul up…               3 actions · 40%" in gm.text
        assert "Climb up" not in gm.text
        await gm.type("15h2")
        assert "Cy hauls Bo" in gm.news
        assert "called as 15" in gm.news


@pytest.mark.parametrize("keys", ["<enter>15<enter>", "15<tab>c", "<tab><down><up>15<enter>"])
async def test_a_roll_goes_with_the_choice_wherever_it_is_typed(keys):
    async with playing() as gm:
        await gm.type(keys)
        assert "called as 15" in gm.news


@pytest.mark.parametrize(
    ("words", "then", "logged"),
    [
        ("feather fall", "", "will float down from any fall"),
        ("spider climb", "1<enter>", "gains a climb speed of 30 ft"),
        ("fly", "160<enter>", "gains a fly speed of 60 ft"),
        ("abseil", "", "Ana descends"),
        ("belay", "2", "Ana and Bo tie"),
        ("potion", "drinks a potion<enter>", "Ana drinks a potion"),
        ("cure", "<enter>", "healed of 3"),
        ("piton", "", "Ana sets a piton"),
        ("struck", "4<enter>", "Ana takes 4 damage"),
        ("assist", "1", "Ana helps Bo"),
        ("inspiration", "", "Reroll!"),
        ("hero point", "", "Reroll!"),
    ],
)
async def test_the_palette_knows_the_players_words(words, then, logged):
    async with playing(rules="5e", climber=PARTY[:3], rope="top") as gm:
        await gm.type(f":struck Cy 1d4<enter>/{words}<enter>{then}")
        assert logged in gm.news


@pytest.mark.parametrize("keys", ["17s4<enter>", "<enter>17s4<enter>", "9<tab><backspace>17s4<enter>"])
async def test_a_roll_typed_before_struck_is_its_hold_check_inside_the_list_too(keys):
    async with playing(climber=["Ana"], foe=[{"name": "Ape", "height": 12, "chases": True, "hp": 30}]) as gm:
        await gm.type(f"j{keys}")
        assert "takes 4 damage" in gm.news
        assert "17 against" in gm.news


async def test_the_palette_says_why_something_cannot_work_now():
    async with playing() as gm:
        await gm.type("/piton")
        assert "Ana is on the ground, where a piton would hold nothing." in gm.text
        await gm.type("<enter>")
        assert "would hold nothing" in gm.notice


async def test_a_foe_is_selected_like_a_climber_and_its_turn_is_one_space():
    async with playing(rules="5e", climber=PARTY[:1], foe=IMPS) as gm:
        await gm.type("js4<enter>")
        assert gm.state.foes[0].damage == 4
        await gm.type("e")
        assert "Imp attacks Ana" in gm.prompt
        await gm.type(" ")
        assert "Orc attacks Ana" in gm.prompt
        await gm.type("h")
        assert "Orc is a foe" in gm.notice


@pytest.mark.parametrize("rules", [name for name in GAMES if RULE_SETS[name].foes])
async def test_three_stock_foes_are_four_keys_and_one_undo(rules):
    async with playing(rules=rules) as gm:
        for number, stats in enumerate(RULE_SETS[rules].require_foes().stock, 1):
            await gm.type(f"F{number}3<enter>")
            assert [foe.name for foe in gm.state.foes] == [stats["name"] + end for end in ("", " 2", " 3")]
            assert gm.state.foes[0].height == (0 if stats.get("chases") else 30)
            await gm.type("u")


async def test_everybodys_initiative_is_one_form():
    async with playing(foe=IMPS[1:]) as gm:
        await gm.type("I3<tab>18<tab><tab>12<enter>")
        assert [creature.name for creature in gm.screen.view.creatures] == ["Bo", "Orc", "Ana", "Cy"]
        assert gm.prompt.startswith("Bo")


async def test_a_hidden_foe_is_remembered_before_the_round_closes():
    async with playing(climber=PARTY[:2], foe=[{"name": "Imp", "height": 10, "reach": 0.5, "hidden": True}]) as gm:
        await gm.type("ee")
        assert "Still hidden, Imp could act: f attacks." in gm.text
        await gm.type("4f")
        assert "Imp attacks Ana" in gm.news


class Breather(SoloAction, frozen=True, tag="Breather"):
    name, title, summary, search_words = "breathe", "Breathe", "Catch a breath", "pant"
    cost = Cost.TURN

    def check(self, table):
        return hold_check(table, table[self.who])

    def resolve(self, table, result):
        table.change(self.who, temp_hp=result.roll.total)


@pytest.mark.parametrize("keys", ["<enter>7b", "7/pant<enter>", ":breathe 7<enter>"])
async def test_a_made_up_games_own_action_needs_no_code_in_the_app(keys):
    register(type("Breathless", (scramble.Scramble,), {"actions": (Breather,)})())
    try:
        async with playing(rules="scramble") as gm:
            await gm.type(keys)
            assert gm.climber("Ana").temp_hp == 7
    finally:
        unregister("scramble")


async def test_a_refused_amount_leaves_the_typed_roll_waiting():
    async with playing() as gm:
        await gm.type("7sx<enter>")
        assert '"x"' in gm.notice
        assert (await gm.type("<escape>")).screen.prompt.rolls == "7"
