"""A game from a file in the app: where it is found, its saves, its questions, and choosing it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.driver import topout
from support.games import FILE_GAMES
from support.phones import Party
from support.pilot import playing, running
from topout.climb.phone_messages import Tap
from topout.climb.players import PlayersScene
from topout.settings import load_settings
from topout.storage.files import data_folder
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.start.screen import StartScreen
from topout_rules import read_game, rules_called, unregister
from topout_rules.game_files import review
from topout_rules.proving import faults_in

ROOT = Path(__file__).parents[2]
SCRAMBLE = (ROOT / "tests/data/scramble.toml").read_text("utf-8")
SCENE = 'rules = "scramble"\nsection = [{length = 60}]\nclimber = [{name = "Ana", grip = 3}]\n'
POOL = {"rules": "highest", "section": [{"length": 60}], "climber": ["Ana", "Bo"]}


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return Path(path)


def in_a_new_process(*arguments):
    done = subprocess.run([sys.executable, "-m", "topout", *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def height_after(script, *arguments):
    return json.loads(topout("run", *arguments, "-", "--json", stdin=script).stdout)["climbers"][0]["height"]


def test_it_is_found_beside_the_scene_before_the_data_folder_and_read_afresh():
    scene = write("act1/wall.toml", SCENE)
    assert "not known" in topout("check", scene).stderr
    write(data_folder("games") / "scramble.toml", SCRAMBLE)
    assert height_after("climb 1", scene) == 10
    beside = write("act1/games/scramble.toml", SCRAMBLE.replace("climbs = 10", "climbs = 12"))
    assert height_after("climb 1", scene) == 12
    write(beside, SCRAMBLE.replace("climbs = 10", "climbs = 14"))
    assert (
        height_after("climb 1", write("act1/other.toml", SCENE.replace("scramble", "5e")), "--rules", "scramble") == 14
    )


@pytest.mark.parametrize(("file", "name", "fault"), [("d20", "d20", "is taken"), ("mine", "other", "file's name")])
def test_a_name_that_is_taken_or_is_not_the_files_is_refused(file, name, fault):
    path = write(f"games/{file}.toml", SCRAMBLE.replace('"scramble"', f'"{name}"'))
    assert fault in topout("check", path).stderr
    assert fault in topout("check", write("wall.toml", SCENE.replace("scramble", file))).stderr


def test_a_save_opens_whole_after_its_game_has_changed_or_gone():
    game = write("games/scramble.toml", SCRAMBLE)
    before = topout("run", write("wall.toml", SCENE), "-", "--json", "--save", "a.topout", stdin="climb 1").stdout
    write(game, SCRAMBLE.replace("grip", "might").replace("d6", "d10"))
    assert rules_called("scramble").sheet_fields[0].key == "might"
    assert topout("export", "a.topout", "--format", "json").stdout == before
    game.unlink()
    unregister("scramble")
    assert in_a_new_process("export", "a.topout", "--format", "json") == before
    assert "Expect about" in in_a_new_process("forecast", "a.topout", "--runs", "40")


def test_check_prints_the_odds_or_every_mistake():
    printed = topout("check", write("draft.toml", SCRAMBLE)).stdout
    assert re.search(r"90° +1 +0.00% +55.56% +41.67% +2.78% +2d6, counting 5 or more. Needs 1", printed)
    broken = write("draft.toml", SCRAMBLE.replace("speed /", "sped /").replace("rope =", "rop ="))
    assert topout("check", broken).stderr.count("Error: draft.toml: [") == 2
    assert "is sound" in topout("check", "fudge").stdout


def test_check_tries_a_games_formulas_on_a_scene():
    write("games/scramble.toml", SCRAMBLE.replace("drop // 10", "99 // (drop - 320)"))
    assert topout("check", write("wall.toml", SCENE)).exit_code == 0
    assert "when drop is 320" in topout("check", write("wall.toml", SCENE.replace("60", "400"))).stderr
    assert "30d6 has more than" in topout("check", write("wall.toml", SCENE.replace("= 3", "= 30"))).stderr


def test_a_climber_whose_pool_is_too_large_is_named_and_leaves_no_save():
    write("games/scramble.toml", SCRAMBLE)
    wall = write("wall.toml", SCENE.replace("= 3", "= 30"))
    refused = topout("run", wall, "-", "--save", "a.topout", stdin="").stderr
    assert 'wall.toml: "Ana": scramble: dice: 30d6 has more than' in refused
    assert not Path("a.topout").exists()


async def test_a_scene_in_it_can_be_edited_and_played():
    write("games/scramble.toml", SCRAMBLE)
    async with running(lambda: EditorScreen.for_file(write("wall.toml", SCENE))) as gm:
        assert "Risk 1" in gm.text
        assert "Grip" in (await gm.type("c")).text
        assert "3d6, counting 5 or more" in (await gm.type("<escape>p")).text


def test_a_stunt_rolls_its_dice():
    write(data_folder("games") / "scramble.toml", SCRAMBLE)
    script = 'try Ana "swings across" on grip 2 then "set @who height 25" 2'
    assert height_after(script, write("wall.toml", SCENE)) == 25


def test_a_table_is_imported_and_a_wall_improvised():
    write(data_folder("games") / "scramble.toml", SCRAMBLE)
    topout("import", write("us.csv", "Name,Grip,Speed,HP\nAna,4,25,9\n"), "--rules", "scramble", "--party", "Us")
    wall = write("wall.toml", topout("improvise", "tower", "--party", "Us", "--seed", 1).stdout)
    ana = json.loads(topout("run", wall, "-", "--json", stdin="").stdout)["climbers"][0]
    assert (ana["grip"], ana["speed"], ana["hp"]) == (4, 25, 9)


@pytest.mark.parametrize("stat", ["str", "int", "will", "level", "acrobatics", "reflex", "wisdom", "sleight_of_hand"])
def test_a_stat_is_imported_whatever_other_games_mean_by_its_name(stat):
    write(data_folder("games") / "scramble.toml", SCRAMBLE.replace("speed = 30", f"speed = 30, {stat} = 1"))
    headings = topout("import", "--template", "--rules", "scramble").stdout.splitlines()[0]
    topout("import", write("us.csv", f"{headings}\nAna,4,25,3,9,1\n"), "--rules", "scramble", "--party", "Us")
    wall = write("wall.toml", topout("improvise", "--height", 30, "--party", "Us").stdout)
    ana = json.loads(topout("run", wall, "-", "--json", stdin="").stdout)["climbers"][0]
    assert (ana["grip"], ana[stat], ana["hp"]) == (4, 3, 9)


def test_a_phone_is_asked_which_result_its_total_is():
    party = Party(("Ana", "Bo"), **POOL)
    assert party.tap("Ana", total="critical").outcome == "refused"
    party.tap("Ana", total="6")
    assert [button.label for button in party["Ana"].controls.buttons] == ["Critical", "Clean"]
    assert PlayersScene.of(party.session.save).card.options == ("Critical", "Clean")
    party.look()
    assert (
        party.phones.answer(Tap(party.secrets[party["Bo"].ticket], party["Bo"].version, "result 0")).outcome != "done"
    )
    party.tap("Ana", "Critical")
    assert party.session.state.climbers[0].height == 12


def test_each_of_a_group_is_asked_in_turn():
    party = Party(("Ana", "Bo"), **POOL | {"section": [{"length": 9, "together": "group"}]})
    party.tap("Ana", total="6")
    party.tap("Bo", total="6")
    party.tap("Ana", "Clean")
    party.tap("Bo", "Critical")
    assert [roll.outcome for entry in party.session.now.entries for roll in entry.rolls] == ["clean", "critical"]


async def test_the_gm_is_asked_too_and_can_name_a_result_at_any_roll():
    async with playing(**POOL) as gm:
        assert "Which result is that?" in (await gm.type("6<enter>")).text
        assert "Ana climbs to 12 m." in (await gm.type("<enter>c")).text
    async with playing(rules="pf2e", section=[{"length": 60}]) as gm:
        assert "Ana climbs to 10 ft." in (await gm.type("tc:critical success<enter>")).text


async def test_a_newcomer_sees_our_five_and_one_more_row():
    async with running(StartScreen, size=(80, 24)) as gm:
        assert "G Another game…" in gm.text
        assert "d20" not in gm.text
        assert "[2d6]" in (await gm.type("Gapocalypse<enter>")).text
        assert load_settings().rules == "2d6"
        await gm.type("Gmake my<enter>sixes<enter>")
        assert str(path := data_folder("games") / "my-sixes.toml") in gm.notice
        assert "my-sixes]" in gm.text
    assert "is sound" in topout("check", path).stdout


def test_the_start_up_pays_nothing_for_them():
    code = "import sys, topout.cli, topout.ui.screens.start.screen, topout.ui.screens.play.screen\n"
    code += "from topout.storage.scenes import SAMPLES, load_scene\nscenes = list(map(load_scene, SAMPLES.values()))\n"
    code += "print([name for name in sys.modules if 'game_files' in name or name == 'evalidate'])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_manuals_game_is_sound_and_it_lists_those_that_ship():
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    (game,) = map(read_game, re.findall(r"```toml game\n(.*?)```", page, re.DOTALL))
    assert faults_in(game) == []
    assert list(review(game))[-3:] == [
        "     90°     1  0.00%  55.56%  41.67%   2.78%  2d6, counting 5 or more. Needs 1",
        "overhang     2  0.00%  11.11%  86.11%   2.78%  2d6, counting 5 or more. Needs 2",
        " ceiling     3  0.00%   0.00%  97.22%   2.78%  2d6, counting 5 or more. Needs a bonus",
    ]
    listed = (ROOT / "docs/games/others.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `(\w+)`", listed) == ["rules", *sorted(FILE_GAMES)]
