import importlib
import pkgutil
import re
import sys
from types import SimpleNamespace

import pytest
from textual._xterm_parser import XTermParser

import topout.ui
from support.pilot import playing
from support.systems import WINDOWS
from topout.ui.input.keyboard import TerminalDecoder, keep_escape_apart, key_name, standard_key


def pressed(sent):
    keep_escape_apart()
    text = TerminalDecoder().decode(sent.encode())
    return [key for event in XTermParser().feed(text) if (key := standard_key(event))]


def names(sent):
    return [key.key for key in pressed(sent)]


@pytest.mark.parametrize("key", "aU5:?]-, ")
def test_escape_and_a_key_close_behind_are_two_presses(key):
    assert names(f"\x1b{key}") == ["escape", key_name(key)]
    assert pressed(f"\x1b{key}")[1].character == key


@pytest.mark.parametrize("sent", ["\x1bf", "\x1b[1;3C", "\x1b[102;3u", "\x1b[1;5C", "\x1b\x1b[C", "\x1b\x1bOC"])
def test_every_terminals_word_right_is_one_key(sent):
    assert names(sent) == ["ctrl+right"]


def test_escape_before_a_long_burst():
    assert names("\x1b" + " " * 50 + "\x1b\r\x1b[A") == ["escape", *["space"] * 50, "escape", "enter", "up"]


def test_a_kitty_terminal_gives_the_same_keys():
    shift, capital_u, space, control_p = "\x1b[57441;2u", "\x1b[117;2;85u", "\x1b[32;1;32u", "\x1b[112;5u"
    sent = shift + capital_u + space + control_p + "\x1b[27u\x1b[13u"
    assert names(sent) == ["U", "space", "ctrl+p", "escape", "enter"]


async def test_the_app_starts_without_textuals_private_table(monkeypatch):
    monkeypatch.setitem(sys.modules, "textual._ansi_sequences", None)
    async with playing() as gm:
        await gm.type(" ")
        assert gm.session.now.number == 1


def test_the_nul_that_windows_sends_for_a_bare_ctrl_is_no_press():
    assert names("\0a\0") == ["a"]


@pytest.mark.skipif(WINDOWS, reason="Windows has another driver")
async def test_the_unix_driver_starts_on_a_textual_without_its_private_names(monkeypatch):
    from topout.ui.input.unix_driver import LinuxDriver, UnixDriver

    monkeypatch.setattr(LinuxDriver, "__init__", lambda *_, **__: None)
    driver = UnixDriver(SimpleNamespace(is_running=False))
    driver._restart()
    assert not {"_file", "_app"} & set(vars(driver))


def test_every_binding_names_an_action_that_its_class_has():
    """Textual ignores one that does not, so the key would do nothing and say nothing."""
    names = (module.name for module in pkgutil.walk_packages(topout.ui.__path__, "topout.ui."))
    modules = [importlib.import_module(name) for name in names if not name.endswith("unix_driver")]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    actions = [
        (kind, re.match(r"[\w.]+", binding.action)[0])
        for kind in kinds
        if kind.__module__.startswith("topout.")
        for binding in vars(kind).get("BINDINGS", ())
    ]
    assert len(actions) > 100
    assert [(kind, name) for kind, name in actions if "." not in name and not hasattr(kind, f"action_{name}")] == []
