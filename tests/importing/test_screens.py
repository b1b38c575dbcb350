"""Importing on the start screen, in the editors and in mid-climb."""

from pathlib import Path

import pytest

from support.games import scene
from support.imports import CRAG_APE, SCREE_IMP, SHEET, export, only, pdf
from support.pilot import playing, running
from topout.climb.session import Session
from topout.prepare.importing.applying import arrivals_of, warnings_of
from topout.storage.parties import find_party, load_party
from topout.storage.scenes import SAMPLES
from topout.ui.dialogs.help import credits_page
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.start.screen import StartScreen
from topout_rules import players_view
from topout_rules.core.table import Table
from topout_rules.stored import decode_command, encode_command

SMALL = (80, 24)
MIXED = CRAG_APE.replace(
    "two melee attacks or two ranged attacks", "three attacks: two with its fist and one with its tail"
)
MIXED += "Tail. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage.\n"


def editing():
    return running(lambda: EditorScreen.for_file(SAMPLES["tower-heist"]), SMALL)


def fifth():
    return playing(SMALL, rules="5e", climber=[{"name": "Zoë", "hp": 30, "damage": 7, "height": 5, "speed": 25}])


def words(gm):
    return " ".join(gm.text.replace("│", " ").split())


def written(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name).absolute()


async def test_dropped_files_become_the_chosen_party_and_then_level_it_up():
    async with running(StartScreen, SMALL) as gm:
        await gm.paste(f'"{written("ilsa.json", export())}"')
        await gm.paste(f'"{written("pim.json", export(name="Pim"))}"')
        await gm.type("<enter>Tuesday<enter>")
        assert [member["name"] for member in load_party(find_party("Tuesday")).members] == ["Ilsa", "Pim"]
        assert "Enter starts a climb with Tuesday" in gm.notice
        assert gm.screen.library.game == "pf2e"
        await gm.paste(export(level=9))
        assert "Import into Tuesday" in gm.text
        assert "HP 106 → 118 = worked out" in words(gm)
        await gm.type("<enter><enter>")
        assert [member["hp"] for member in load_party(find_party("Tuesday")).members] == [118, 106]


async def test_a_monster_on_the_start_screen_opens_a_scene_of_its_game():
    async with running(StartScreen, SMALL) as gm:
        await gm.paste(SCREE_IMP)
        await gm.type("<enter>")
        made = gm.screen.editor.scene
        assert (made.rules, [foe.name for foe in made.foes]) == ("pf2e", ["Scree Imp"])


@pytest.mark.parametrize(
    ("keys", "heading", "game"),
    [
        ("", "AC", "Fifth edition"),
        ("<left>", "AC", "Pathfinder"),
        ("<left>", "HP", "Pathfinder"),
        ("", "HP", "Unbound Tales with"),
    ],
)
async def test_a_table_is_for_the_chosen_game_unless_its_headings_rule_that_out(keys, heading, game):
    async with running(StartScreen, SMALL) as gm:
        await gm.type(keys)
        await gm.paste(f"Name,{heading}\nPim,12")
        assert gm.screen.review.rules.title.startswith(game)


async def test_the_party_editor_takes_a_table_in_its_open_row():
    async with running(StartScreen, SMALL) as gm:
        await gm.type("NTuesday<enter>")
        await gm.paste(CRAG_APE)
        assert "a party holds only climbers" in gm.notice
        await gm.type("<backspace>")
        await gm.paste("Name\tAthletics\rPim\t4\rOda\t2\rUlf\t1")
        await gm.type("<tab><delete><enter>")
        assert [climber.name for climber in gm.screen.editor.scene.climbers] == ["Pim", "Ulf"]


async def test_the_picker_takes_marked_files_and_saves_a_template():
    for name in ("Ada", "Bea", "Cy"):
        written(f"{name}.pdf", pdf(SHEET | {"CharacterName": name}))
    async with editing() as gm:
        await gm.type("I<down><tab><down><tab><enter><enter>")
        assert [climber.name for climber in gm.screen.editor.scene.climbers][-2:] == ["Ada", "Cy"]
        await gm.type("Itempl<enter>")
        assert Path("5e-party.csv").read_text("utf-8").startswith("Name,Athletics")


async def test_the_preview_is_corrected_and_an_attack_is_chosen():
    async with editing() as gm:
        await gm.type("f")
        await gm.paste(MIXED)
        assert "Stronger than the real monster: 3 × Fist can deal about 26 a turn, not 20" in words(gm).replace(
            "! ", ""
        )
        await gm.type("<down>9999<enter><enter>")
        assert "Import into" in gm.text  # The wall is not so high.
        await gm.type("20<down>2<down><down><down><right><down><right><down>lots<enter>")
        assert gm.screen.query_one(".note").has_class("error")
        await gm.type("1<enter>")
        assert "Attacks 1 * corrected" in words(gm)
        assert "Stronger" not in gm.text
        await gm.type("<enter>")
        assert gm.notice.startswith("Added Crag Ape × 2.")
        apes = gm.screen.editor.scene.foes[-2:]
        assert [(ape.name, ape.height) for ape in apes] == [("Crag Ape", 20), ("Crag Ape 2", 20)]
        assert (str(apes[0].foe.damage), apes[0].foe.attacks, apes[0].foe.shoots) == ("1d4", 1, False)
        await gm.type("u")
        assert not gm.screen.editor.unsaved


async def test_a_foe_that_is_too_strong_is_named_while_another_is_shown():
    async with editing() as gm:
        await gm.paste(CRAG_APE + MIXED.replace("Crag Ape", "Tailed Ape"))
        assert "Stronger than the real monster: Tailed Ape" in gm.text


def test_only_a_foe_that_deals_too_much_has_a_warning():
    assert warnings_of(only(CRAG_APE)) == []
    assert "made for Fifth edition" in warnings_of(only(CRAG_APE, "combined"))[0]


@pytest.mark.parametrize(("start", "key"), [(editing, "f"), (fifth, "F")])
async def test_a_monster_by_name_takes_five_keys_unless_it_would_be_too_strong(start, key):
    async with start() as gm:
        await gm.type(f"{key}gob<enter>")
        assert gm.notice.startswith("Added Goblin Boss. Assumed: Height top.")
        await gm.type(f"{key}roper<enter>")
        assert "Stronger than the real monster" in gm.text
        await gm.type(f"<escape>{key}wolf<right>")
        assert "Name Wolf read" in words(gm)


@pytest.mark.parametrize("by_name", [True, False])
@pytest.mark.parametrize(
    ("keys", "told"), [("<down>" * 3 + "yes<enter>", []), ("<down>" * 4 + "Merchant<enter>", ["Merchant appears"])]
)
async def test_a_monster_can_arrive_hidden_or_under_an_alias(by_name, keys, told):
    async with fifth() as gm:
        await gm.type("15<enter>")
        before = gm.screen.session.now.log_end
        await (gm.type("Fdoppel<right>") if by_name else gm.paste(SCREE_IMP))
        await gm.type(f"{keys}<enter>")
        session = gm.screen.session
        public, log = players_view(gm.state, session.save.log(session.now.log_end, before))
        assert len(gm.state.foes) == 1
        assert [entry.headline for entry in log] == told
        assert [f"{foe.name} appears" for foe in public.foes] == told


async def test_an_update_in_mid_climb_keeps_wounds_and_place_and_is_one_step():
    async with fifth() as gm:
        await gm.paste("Name,HP,Stealth\nzoë,38,4\nPim,9,1")
        assert "HP 30 → 38 read" in " ".join((await gm.type("<tab><tab>")).text.split())
        await gm.type("<enter>")
        zoe = gm.climber("Zoë")
        assert (zoe.hp, zoe.damage, zoe.height, zoe.sheet.speed, zoe.skills[0].score) == (38, 7, 5, 25, 4)
        assert gm.notice == "Added Pim. Updated zoë. u takes it back."
        await gm.type("u")
        assert [(climber.name, climber.hp) for climber in gm.state.climbers] == [("Zoë", 30)]


async def test_a_paste_in_pieces_is_one_paste(monkeypatch):
    monkeypatch.setattr("topout.ui.screens.importing.PAUSE", 60)
    async with fifth() as gm:
        for start in range(0, len(CRAG_APE), 70):
            await gm.paste(CRAG_APE[start : start + 70])
        await gm.type("<enter>")
        (ape,) = gm.state.foes
        assert (ape.name, ape.hp, ape.foe.ranged_attack, gm.session.now.number) == ("Crag Ape", 45, 5, 1)


async def test_a_bad_file_changes_nothing_and_a_path_still_goes_to_a_question():
    async with fifth() as gm:
        await gm.paste(path := str(written("torn.pdf", b"torn")))
        assert "damaged" in gm.notice
        await gm.type(":")
        await gm.paste(path)
        assert (gm.screen.prompt.field.value, gm.session.now.number) == (path, 0)


def test_the_credits_name_the_monsters_source():
    assert "The monsters by name:** This work includes material" in credits_page()


def test_an_import_is_stored_whole():
    command = arrivals_of(Table(Session.unsaved(scene(rules="5e"), 1).state), [only(CRAG_APE), only(pdf(SHEET))])
    assert decode_command(encode_command(command)) == command
