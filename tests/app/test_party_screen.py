"""The party editor's screen."""

from support.parties import party_with
from support.pilot import running
from topout.prepare.editor import PartyEditor
from topout.storage.parties import load_party, saved
from topout.storage.scenes import save_party
from topout.ui.screens.editors.party import PartyEditorScreen
from topout.ui.screens.start.screen import StartScreen


def editing(size=(80, 24)):
    path = save_party("Heroes", party_with([{"name": "Ana", "hp": 10}, {"name": "[/]Bo", "hp": 20}]))
    return running(lambda: PartyEditorScreen(PartyEditor.open(path)), size)


def stored(key):
    return [member[key] for member in load_party(*saved("parties")).members]


async def test_a_new_party_is_typed_a_row_at_a_time():
    async with running(StartScreen) as gm:
        await gm.type("NHeroes<enter>Ana<tab>5<tab>8<enter>Bo<enter>Ana<enter><enter>w<escape>")
        assert "Ana, Bo and Ana 2" in gm.text
    assert stored("athletics") == [5, 2, 2]
    assert stored("speed") == [8, 6, 6]


async def test_one_number_is_changed_all_down_the_party():
    async with editing() as gm:
        await gm.click("10   ")
        await gm.type("15<down>25<ctrl+s>")
    assert stored("hp") == [15, 25]
    assert stored("name") == ["Ana", "[/]Bo"]


async def test_a_bad_value_keeps_the_row_open_with_the_cursor_on_it():
    async with editing() as gm:
        assert (await gm.type("cCy<tab>lots<tab>7<enter>")).notice.startswith("Athletics: ")
        await gm.type("4<enter><escape>w")
    assert stored("athletics") == [2, 2, 4]
    assert stored("speed") == [6, 6, 7]


async def test_escape_drops_the_row_and_climbers_are_moved_copied_removed_and_brought_back():
    async with editing() as gm:
        await gm.type("<enter>Zed<escape>>ykkxxuw")
    assert stored("name") == ["Ana", "Ana 2"]


async def test_a_whole_climber_fits_in_eighty_columns():
    async with editing() as gm:
        (row,) = [line for line in gm.text.splitlines() if "Ana" in line]
        assert row.strip("│ ").split() == ["Ana", "2", "6", "40", "40", "10", "10"]


async def test_a_party_cut_short_is_offered_at_the_next_start():
    async with editing() as gm:
        await gm.type("cCy<enter>")
    async with running(StartScreen) as gm:
        await gm.type("<enter>w")
    assert stored("name")[-1] == "Cy"
