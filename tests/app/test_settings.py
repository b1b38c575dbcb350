import subprocess
import sys

import pytest

from support.pilot import playing
from topout.controls.catalogue import controls_by_screen
from topout.settings import load_settings, remember, settings_path


def write_settings(text):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text)


async def test_settings_remap_keys_and_the_chosen_theme_is_remembered():
    write_settings('# mine\ntable_dice = true\n[keys]\nnext = "n"\nundo = ["z", "F2"]\n')
    async with playing() as gm:
        await gm.type("Tlight<enter>n15<enter>")
        assert gm.session.now.number == 1
        assert "n Next" in gm.text
        assert "table dice" in gm.text
        await gm.type(" <f2>")
        assert gm.session.now.number == 0
    assert load_settings().theme == "light"
    assert settings_path().read_text().startswith("# mine")


async def test_keys_that_a_field_uses_can_be_remapped_and_swapped():
    write_settings('[keys]\nnext = "enter"\nend = "u"\nundo = "e"\nsteeper = "right"\nauto = []\n')
    async with playing() as gm:
        await gm.type("<enter>15<enter>ua<right>")
        assert gm.session.now.number == 4
        await gm.type("e")
        assert gm.session.now.number == 3


@pytest.mark.parametrize(
    "text", ["theme = ", 'theme = "plaid"', "colour = 1", '[keys]\nnext = "5"', "[keys]\nnxt = 'n'"]
)
async def test_broken_settings_are_named_and_do_not_stop_play(text):
    write_settings(text)
    async with playing((200, 40)) as gm:
        assert "settings.toml" in gm.notice
        await gm.type(" ")
        assert gm.session.now.number == 1


async def test_a_settings_file_that_is_not_toml_is_never_overwritten():
    write_settings("theme = ")
    async with playing() as gm:
        await gm.type("Tlight<enter>")
        assert "could not be remembered" in gm.text
    assert settings_path().read_text() == "theme = "


@pytest.mark.parametrize("screen", controls_by_screen())
def test_no_two_actions_of_a_screen_share_a_key(screen):
    keys = [key for group in controls_by_screen()[screen].values() for action in group for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_one_setting_is_read_without_textual():
    remember("theme", "light")
    remember("hide_targets", True)
    script = "import sys, topout.settings as s\n"
    script += "print(s.load_settings('hide_targets').hide_targets, 'textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]
