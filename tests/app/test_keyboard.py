import pytest
from textual._xterm_parser import XTermParser

from topout.ui.keyboard import keep_escape_apart, presses


def pressed(sent):
    keep_escape_apart()
    return [key for event in XTermParser().feed(sent) for key in presses(event.key, event.character)]


@pytest.mark.parametrize("key", "abfU5:?]-")
def test_escape_and_a_key_close_behind_are_two_presses(key):
    assert pressed(f"\x1b{key}") == ["escape", key]


def test_escape_before_a_long_burst():
    assert pressed("\x1b" + " " * 50 + "\x1b\r\x1b[A") == ["escape", *["space"] * 50, "escape", "enter", "up"]


def test_a_kitty_terminal_gives_the_same_keys():
    shift, capital_u, space, control_p = "\x1b[57441;2u", "\x1b[117;2;85u", "\x1b[32;1;32u", "\x1b[112;5u"
    assert pressed(shift + capital_u + space + control_p + "\x1b[27u\x1b[13u") == [
        "U",
        "space",
        "ctrl+p",
        "escape",
        "enter",
    ]
