import pytest
from rich.color import Color, ColorSystem
from rich.terminal_theme import DEFAULT_TERMINAL_THEME

from support.pilot import playing
from topout.settings import load_settings, settings_path
from topout.themes import THEMES, colours


def shown(colour, system):
    return Color.parse(colour).downgrade(system).get_truecolor(DEFAULT_TERMINAL_THEME)


def contrast(*pair):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, pair))
    return lighter / darker


def backgrounds(gm):
    return {segment.style.bgcolor.triplet.hex for strip in gm.strips for segment in strip if segment.text}


async def test_a_theme_change_is_repainted_everywhere_and_remembered():
    async with playing() as gm:
        dark = backgrounds(gm)
        await gm.type("Tlight<enter>")
        assert colours("light")["page"] in backgrounds(gm)
        assert not dark & backgrounds(gm)
    assert load_settings().theme == "light"


@pytest.mark.parametrize("theme", THEMES)
def test_at_256_colours_danger_can_be_read_on_the_selected_row(theme):
    ink = {name: shown(colour, ColorSystem.EIGHT_BIT) for name, colour in colours(theme).items()}
    assert contrast(ink["danger"], ink["chosen"]) >= (4.5 if theme in ("dark", "light") else 2.7)


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_at_16_colours_the_key_hints_can_be_read(theme, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(f'theme = "{theme}"')
    async with playing() as gm:
        for segment in gm.strips[-1]:
            pair = (shown(c.triplet.hex, ColorSystem.STANDARD) for c in (segment.style.color, segment.style.bgcolor))
            assert contrast(*pair) >= 3.9, segment
