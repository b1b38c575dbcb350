"""However a terminal sends a paste, Textual's parser makes no keys of it."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from support.imports import CRAG_APE, SCREE_IMP, export
from topout.ui.input.keyboard import END, PAUSE, START, PasteGuard


def parsed(*reads, pause=0.0):
    """What is pasted, and the keys."""
    now, parser, found = [0.0], XTermParser(), []
    guard = PasteGuard(lambda: now[0])
    for read in reads:
        now[0] += pause
        if text := guard.feed(read):
            found += parser.feed(text)
    pasted = "".join(event.text for event in found if isinstance(event, events.Paste))
    return pasted, [event.key for event in found if isinstance(event, events.Key)]


def test_a_marked_paste_may_be_cut_anywhere():
    whole = f"{START}a q\ru{END}x"
    for cut in range(1, len(whole)):
        assert parsed(whole[:cut], whole[cut:]) == ("a q\ru", ["x"])


def test_half_a_mark_waits_for_the_rest():
    guard = PasteGuard()
    assert [guard.feed(read) for read in (START[:4], f"{START[4:]}a\x1b", END[1:])] == ["", f"{START}a", END]


def test_colours_in_a_paste_are_no_keys():
    assert parsed(f"{START}\x1b[1m{'quit ' * 10}\x1b[0m{END}")[1] == []


@pytest.mark.parametrize(
    "text",
    [CRAG_APE, SCREE_IMP, export(), "Name\tAC\rPim\t12\r", "| Character | HP |\r", "'/home/a b/zoe.pdf' "],
    ids=range(6),
)
def test_what_is_plainly_an_import_needs_no_marks(text):
    assert parsed(text[:200], text[200:]) == (text, [])


@pytest.mark.parametrize("burst", ["aaaa\r", ":set Pim AC 12\r:set Pim HP 9\r", "Wren\t7\t\t6\r", "/home/a.csv\r"])
def test_a_burst_of_keys_stays_keys(burst):
    assert len(parsed(burst)[1]) == len(burst)


def test_keys_follow_a_paste_that_had_no_marks():
    assert parsed(CRAG_APE, "\r")[1] == ["enter"]
    assert parsed(CRAG_APE, "aa", pause=2 * PAUSE)[1] == ["a", "a"]
