"""Seeded nonsense at every screen."""

import os
import random
from pathlib import Path

import pytest
from textual import events

from support.games import GAMES, scene
from support.pilot import running
from topout.climb.session import Session
from topout.prepare.editor import PartyEditor
from topout.render.text import cells
from topout.storage.save import Save
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.demo import DemoScreen
from topout.ui.screens.editors.party import PartyEditorScreen
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.forecast import ForecastScreen
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.screens.start.screen import StartScreen
from topout.ui.screens.viewing import ReplayScreen, WatchScreen
from topout_rules import default_rules
from topout_rules.engine.action import actions_of
from topout_rules.fields.readers import is_control
from topout_rules.view.climb import view_of

INPUTS, SEED = int(os.environ.get("MONKEY_INPUTS", 50)), os.environ.get("MONKEY_SEED", "")
NAMED = ["tab", "up", "down", "left", "right", "backspace", "delete", "home", "end", "pageup", "pagedown", "ctrl+w"]
PASTES = ["12", "[b]", "[", "\x1b[2J", "山田 ☃", "a\nb", "nan", "7,5", "x" * 300, '"', "\x00", "set Kioni hp 1"]
SIZES = [(20, 5), (21, 9), (40, 12), (79, 23), (80, 24), (110, 30), (200, 50), (200, 6), (24, 50)]


def climb(sample):
    return lambda: PlayScreen(Session.begin(load_scene(SAMPLES[sample]), 1))


def in_the_thick_of_it(rules):
    """Everybody is high on the wall and within reach, so that falls, catches and foes come up at once."""
    party = [{"name": name, "height": 20, "hp": 30} for name in ("Ana", "Bo", "Cy")]
    foes = [{"name": "Imp", "height": 20, "hp": 5, "chases": True}, {"name": "Orc", "ranged": True, "hidden": True}]
    return lambda: PlayScreen(Session.begin(scene(rules, climber=party, foe=foes), 1))


def played():
    session = Session.unsaved(load_scene(SAMPLES["gull-stair"]), 1)
    for _ in range(40):
        session.do("next")
    session.start_saving()
    session.close()
    return session.path


SCREENS = {
    **{sample: climb(sample) for sample in ("gull-stair", "drowned-mine")},
    **{rules: in_the_thick_of_it(rules) for rules in GAMES},
    "start": StartScreen,
    "editor": lambda: EditorScreen.for_file(SAMPLES["gull-stair"]),
    "new scene": lambda: EditorScreen.for_file(None),
    "party": lambda: PartyEditorScreen(PartyEditor.new("Heroes", default_rules())),
    "forecast": lambda: ForecastScreen(load_scene(SAMPLES["kionis-tree"])),
    "replay": lambda: ReplayScreen(Save.snapshot(played())),
    "watch": lambda: WatchScreen(played()),
    "demo": DemoScreen,
}


def any_key(dice, screen):
    """Never a slash or a dot, so that no file name that it types can lead out of the test's folder."""
    own = [key for key in screen.keymap.by_key if key not in "/.q" and not key.startswith("ctrl")] or ["x"]
    if isinstance(screen, PlayScreen):
        own += [*(kind.letter for kind in actions_of(screen.rules).values() if kind.letter), *"LLLA!g"]
    key = dice.choice(dice.choice([own, own, NAMED, ["enter"], ["escape", "space", "enter", "ctrl+p"], "0123456789"]))
    return {"space": " "}.get(key, key if len(key) == 1 else f"<{key}>")


async def misbehave(dice, monkey, screen):
    luck, (width, height) = dice.random(), monkey.app.size
    place = (dice.randrange(width), dice.randrange(height))
    if luck < 0.06:
        await monkey.resize(*dice.choice(SIZES))
    elif luck < 0.14:
        await monkey.paste(dice.choice(PASTES))
    elif luck < 0.35:
        wheel = [dice.choice([events.MouseScrollUp, events.MouseScrollDown])]
        for kind in dice.choice([wheel, *[[events.MouseMove, events.MouseDown, events.MouseUp]] * 3]):
            monkey.app.post_message(kind(None, *place, 0, 0, 1, False, False, False))
        await monkey.settle()
    else:
        await monkey.type("".join(any_key(dice, screen) for _ in range(dice.randrange(1, 4))))


@pytest.mark.parametrize("name", SCREENS)
async def test_no_crash_the_screen_is_whole_and_it_agrees_with_the_save(name):
    dice, inputs = random.Random(name + SEED), iter(range(INPUTS))
    for _ in inputs:
        async with running(SCREENS[name], (80, 24)) as monkey:
            monkey.app.animation_level = "full"
            for _ in inputs:
                screen = next(one for one in reversed(monkey.app.screen_stack) if isinstance(one, BaseScreen))
                drawn = [strip.text for strip in monkey.strips]
                assert list(map(cells, drawn)) == [monkey.screen.size.width] * monkey.screen.size.height
                assert not any(map(is_control, {*"".join(drawn)}))
                if type(screen) is PlayScreen:
                    assert screen.step.state == Save.snapshot(screen.session.path).current().state
                    assert (screen.controller.waiting is None) == (screen.session.pending is None)
                    assert screen.controller.waiting or screen.panels.view == view_of(
                        screen.step.state, screen.desk.selected
                    )
                await misbehave(dice, monkey, screen)
                if monkey.ended:
                    break
    assert not list(Path().rglob("*.part"))
