"""Making choices and stakes on the editor's screen, with no typed command."""

from support.pilot import running
from topout.prepare.editor import SceneEditor
from topout.ui.screens.editors.scene import EditorScreen
from topout_rules import rules_called

TOWER = {"section": [{"length": 40}], "climber": [{"name": "Ana"}, {"name": "Bo"}], "foe": [{"name": "Guard"}]}


def editing(values=TOWER):
    editor = SceneEditor.new(rules_called("5e"), values=values)
    return editor, running(lambda: EditorScreen(editor), (80, 24))


async def test_an_alarm_is_made_from_lists_and_forms():
    editor, app = editing()
    async with app as gm:
        await gm.type("aways<enter>Drainpipe<enter>Ivy<enter>")
        await gm.type("efailed<enter>dr<enter>call<enter>ste<tab>12<enter>atick<enter>Alarm<enter><enter>")
        assert "Then, for each who fails" in gm.text
        await gm.type("<escape>eclock<enter><enter>wake<enter><enter>")
        assert "Guard will wait until this event." in gm.text
    noise, alarm = editor.scene.events
    assert (noise.way, noise.effects[0].roll, noise.lines) == ("Drainpipe", "stealth", ("tick Alarm",))
    assert (alarm.when.name, alarm.lines, editor.scene.foes[0].foe.waits) == ("Alarm", ("set Guard waits no",), True)


async def test_an_events_rows_are_moved_typed_removed_and_brought_back():
    editor, app = editing(TOWER | {"event": [{"when": "start", "do": ["tie party", "rope top"]}]})
    async with app as gm:
        await gm.type("<pagedown><pagedown>k<enter>jj>:untie Bo<enter>")
        assert editor.scene.events[0].lines == ("rope top", "untie Bo")
        await gm.type("xkjkx")
        assert "This is all that it does" in gm.text
        await gm.type("uuuu")
        assert "Nothing has been changed here" in gm.text
    assert editor.scene.events[0].lines == ("tie party", "rope top")


async def test_keys_typed_while_a_pattern_is_fitted_wait_for_it():
    editor, app = editing()
    async with app as gm:
        await gm.type("rtime<enter>uU")
        assert [clock.name for clock in editor.scene.clocks] == ["Time"]
        assert "Fitting" not in gm.text


async def test_an_event_that_is_cancelled_leaves_nothing_and_a_pattern_is_one_step():
    editor, app = editing()
    async with app as gm:
        await gm.type("ecertain<enter><enter><escape>")
        assert not editor.unsaved
        await gm.type("rtime<enter>")
        assert "▶ Time" in gm.text
        assert "Time runs out" in gm.text
        await gm.type("u")
    assert not editor.unsaved


async def test_a_failed_group_a_result_and_a_random_climber_are_chosen_from_lists():
    editor, app = editing(TOWER | {"section": [{"length": 40, "together": "group"}]})
    async with app as gm:
        await gm.type("egroup<enter><enter>say<enter>Oh<enter><escape>eresult<enter><enter>damage<enter>")
        await gm.type("1d4<up>dice<enter>")
    group, result = editor.scene.events
    assert (group.when.kind, result.when.name, result.effects[0].who) == ("group fail", "fall", "random")
