"""Everything else that a user waits for, on a usual climb and on one far larger."""

import shutil
import time
from functools import partial
from statistics import median

from benchmarks.measures import SIZE, TOPOUT, drawn_after, launch, long_save, scene_file, started, whole_process
from topout.storage.files import data_folder, make_folder

ESCAPE, PAGE_UP = "\x1b", "\x1b[5~"
CLIMBS = {"6 climbers, 5 sections, 150 steps": (6, 5, 200, 150), "50, 200, 1,500": (50, 200, 2000, 1500)}


def _in_app(save):
    with started([TOPOUT, "resume", save]) as terminal:
        repeated = {"A check": " ", "Undo": "u", "Moving the selection": "j", "Filtering the log": "l"}
        times = {name: median(drawn_after(terminal, key) for _ in range(9)) for name, key in repeated.items()}
        times["Scrolling the log"] = median(drawn_after(terminal, PAGE_UP) for _ in range(9))
        times["The rest of a round"] = drawn_after(terminal, "a")
        sizes = [(90, 30), SIZE] * 2
        times["Resizing"] = median(drawn_after(terminal, partial(terminal.resize, *size), 0.3) for size in sizes)
        screens = {"help": "?", "the palette": "/", "a form": "i", "the wall menu": "w"}
        for name, key in screens.items():
            times[f"Opening {name}"] = drawn_after(terminal, key)
            drawn_after(terminal, ESCAPE)
        for name, key in (("a replay", "V"), ("the forecast", "%")):
            times[f"Opening {name}"] = drawn_after(terminal, key, quiet=0.03)
            terminal.send(ESCAPE)
            terminal.settle(0.5)
        with started([TOPOUT, "watch", save]) as watcher:
            delays = []
            for number in range(9):
                time.sleep(number * 0.007)  # So as not to keep in step with its polling.
                delays.append(drawn_after(watcher, partial(terminal.send, " ")))
                terminal.settle(0.01)
            times["`watch` follows a key (the worst of 9)"] = max(delays)
    return times


def _editor(scene):
    with started([TOPOUT, "edit", scene]) as terminal:
        move = median(drawn_after(terminal, "j") for _ in range(5))
        return {
            "Editor: moving": move,
            "Editor: copying a section": median(drawn_after(terminal, "y") for _ in range(5)),
        }


def _commands(scene, save, steps, folder):
    (script := folder / "script.txt").write_text("next\n" * steps)
    commands = {
        "`check`": ["check", scene],
        "`run`, every step": ["run", scene, script],
        "`forecast`": ["forecast", scene],
    }
    for name in ("md", "json", "svg", "cast", "gif"):
        commands[f"`export --format {name}`"] = ["export", save, "-o", folder / f"out.{name}", "--force"]
    return {name: whole_process([TOPOUT, *words], repeats=1) for name, words in commands.items()}


def _start_screen(save, count):
    shutil.rmtree(data_folder())
    for number in range(count):
        shutil.copy(save, make_folder(data_folder("saves")) / f"{number}.topout")
    return median(launch([TOPOUT], b"Quit", "j", b"starts") for _ in range(3))


def run(folder):
    columns = []
    for (climbers, sections, metres, steps), saves in zip(CLIMBS.values(), (5, 500), strict=True):
        scene = scene_file(folder, climbers, sections, metres)
        save = long_save(scene, steps, folder / f"{steps}.topout")
        times = _commands(scene, save, steps, folder) | _in_app(save) | _editor(scene)
        columns.append(
            times | {"Launching the start screen (5 saves, 500 saves)": _start_screen(folder / "150.topout", saves)}
        )
    print(f"| Milliseconds | {' | '.join(CLIMBS)} |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name] * 1000:,.0f}' for column in columns)} |")
