"""Everything else that a user waits for, on a usual climb and on one ten times as large in every way."""

import shutil
import subprocess
import time
from functools import partial
from statistics import median

from benchmarks.inputs import long_save, scene_file
from benchmarks.measures import (
    ESCAPE,
    SIZE,
    TOPOUT,
    drawn_after,
    first_answer,
    shown_after,
    started,
    wait_until_idle,
    whole_process,
)
from benchmarks.results import going_on, growth_table
from benchmarks.viewers import key_to_pages, open_pages, share
from support.imports import CRAG_APE, SHEET, pdf
from support.web import PHONE, TV, chromium, watching
from topout.storage.files import data_folder, make_folder
from topout.web.sharing import write_left_on

_PAGE_UP, _PAGE_DOWN, _RIGHT, _END = "\x1b[5~", "\x1b[6~", "\x1b[C", "\x1b[F"
_SCALES = (1, 10)


def _median_of_keys(terminal, keys):
    return median(drawn_after(terminal, key) for key in keys)


def _commands(scene, save, steps, folder):
    (script := folder / "script.txt").write_text("next\n" * steps)
    commands = {
        "`check`": ["check", scene],
        "`run`, every step": ["run", scene, script],
        "`forecast`": ["forecast", scene],
        "`forecast` of the save": ["forecast", save],
        "`export`, md with `--full`": ["export", save, "--full"],
    }
    for name in ("md", "json", "html", "svg", "cast", "gif"):
        commands[f"`export`, {name}"] = ["export", save, "-o", folder / f"out.{name}", "--force"]
    return {name: whole_process(*words) for name, words in commands.items()}


def _play(save):
    repeated = {
        "A step": [" "] * 5,
        "Reroll": "!!!",
        "Undo": "uuu",
        "Restore": "BBB",
        "Moving the selection": "jjjjj",
        "Filtering the log": "lll",
        "The log's details": "....",
        "Scrolling the log": [_PAGE_UP, _PAGE_DOWN] * 3,
    }
    with started([TOPOUT, "resume", save]) as terminal:
        times = {name: _median_of_keys(terminal, keys) for name, keys in repeated.items()}
        opening = {"What do they do?": "\r", "The palette": "/", "Initiative": "I", "The recap": "Y"}
        for name, key in (opening | {"The rest of a round": "a", "Onward": "A"}).items():
            times[name] = drawn_after(terminal, key)
            terminal.send(ESCAPE)
            wait_until_idle(terminal)
        sizes = [(90, 30), SIZE] * 2
        times["Resizing"] = median(drawn_after(terminal, partial(terminal.resize, *size), 0.2) for size in sizes)
        times["Opening the forecast"] = shown_after(terminal, "%", b"More runs")
    return times


def _following(save):
    """The worst of nine steps."""

    def worst(arrival):
        delays = []
        for number in range(9):
            time.sleep(number * 0.007)  # So as not to keep in step with the polling.
            delays.append(arrival())
            terminal.settle(0.01)
        return max(delays)

    def streamed():
        began = time.perf_counter()
        terminal.send(" ")
        viewer.message()
        return time.perf_counter() - began

    with started([TOPOUT, "resume", save]) as terminal:
        with started([TOPOUT, "watch", save]) as watcher:
            times = {"`watch` follows a key": worst(partial(drawn_after, watcher, partial(terminal.send, " ")))}
        with subprocess.Popen([TOPOUT, "share", save, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                with watching(address) as viewer:
                    viewer.message()
                    wait_until_idle(terminal)
                    times["`share` follows a key"] = worst(streamed)
            finally:
                server.terminate()
    return times


def _replay(save):
    times = {"`replay`, launching": first_answer([TOPOUT, "replay", save], b"Quit", "", b"")}
    with started([TOPOUT, "resume", save]) as terminal:
        drawn_after(terminal, "V ")
        times["Replay: a step"] = _median_of_keys(terminal, [_RIGHT] * 5)
        times["Replay: to the end"] = drawn_after(terminal, _END)
        times["Replay: the players' view"] = drawn_after(terminal, "p")
    return times


def _editor(scene):
    times = {"`edit`, launching": first_answer([TOPOUT, "edit", scene], b"Quit", "", b"")}
    with started([TOPOUT, "edit", scene]) as terminal:
        times["Editor: moving"] = _median_of_keys(terminal, "jjjjj")
        for name, key in (("Editor: copying a section", "y"), ("Editor: undo", "u")):
            times[name] = shown_after(terminal, key, b"working it out")
            wait_until_idle(terminal)
        times["Editor: a section's form"] = drawn_after(terminal, "\r")
    return times


def _events(scene):
    with started([TOPOUT, "edit", scene]) as terminal:
        terminal.send(_END + "kk")  # The last event.
        wait_until_idle(terminal)
        times = {"Events: moving": _median_of_keys(terminal, "kkkkk")}
        for name, key in (("Events: deleting one", "x"), ("Events: undo", "u")):
            times[name] = shown_after(terminal, key, b"working it out")
            wait_until_idle(terminal)
        times["Events: opening one"] = drawn_after(terminal, "\r")
    with started([TOPOUT, "play", scene, "--seed", "1"]) as terminal:
        times["Events: a step"] = _median_of_keys(terminal, [" "] * 15)
    return times


def _importing(folder, scale):
    names = [f"Hero {number}" for number in range(5 * scale)]
    table = "Name,Athletics,Speed,HP,AC\n" + "".join(f"{name},5,30,27,15\n" for name in names)
    blocks = "\n".join(CRAG_APE.replace("Crag Ape", f"Ape {number}") for number in range(2 * scale))
    sheets = [pdf(SHEET | {"CharacterName": name}) for name in names]
    times = {}
    for kind, contents in {"a table": [table.encode()], "stat blocks": [blocks.encode()], "sheets": sheets}.items():
        files = [folder / f"import-{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
        times[f"`import`, {kind}"] = whole_process("import", *files, "--rules", "5e")
    for kind, text in {"a table": table, "stat blocks": blocks}.items():
        with started([TOPOUT, "play", "toll-tower"]) as terminal:
            times[f"Pasting {kind}"] = shown_after(terminal, f"\x1b[200~{text}\x1b[201~", b"Import into this climb")
            wait_until_idle(terminal)
            times[f"Taking in {kind}"] = shown_after(terminal, "\r", b"Undo")
    return times


def _page(save):
    with started([TOPOUT, "resume", save]) as terminal, chromium() as browser:
        address, times = share(terminal), {}
        open_pages(browser, [PHONE], address)[0].close()  # The browser's own first start is not the page's.
        for name, size in {"a phone": PHONE, "a TV": TV}.items():
            began = time.perf_counter()
            pages = open_pages(browser, [size], address)
            times[f"The page on {name}, opening"] = time.perf_counter() - began
            terminal.settle(1)
            times[f"The page on {name} follows a key"] = median(key_to_pages(terminal, pages) for _ in range(5))
            pages[0].close()
    write_left_on(None)
    return times


def _start_screen(save, scene, count, metres):
    shutil.rmtree(data_folder())
    for number in range(count):
        shutil.copy(save, make_folder(data_folder("saves")) / f"{number}.topout")
        shutil.copy(scene, make_folder(data_folder("scenes")) / f"{number}.toml")
    times = {"The start screen, launching": median(first_answer([TOPOUT], b"Quit", "", b"") for _ in range(3))}
    with started([TOPOUT]) as terminal:
        times["The start screen: moving"] = _median_of_keys(terminal, "jjjjj")
        drawn_after(terminal, f"i{metres}\x1b[A\x1b[Acastle")
        times["Improvising a wall"] = shown_after(terminal, "\r", b"Undo")
    return times


def _column(folder, scale, usual):
    scene, save = _climb(folder, scale)
    times, with_events = {}, scene_file(folder, "5e", metres=200, events=10 * scale)
    for measure, *inputs in (
        (_commands, scene, save, 100 * scale, folder),
        *((measure, save) for measure in (_replay, _following, _page, _play)),
        (_editor, scene),
        (_events, with_events),
        (_importing, folder, scale),
        (_start_screen, *usual, 20 * scale, 30 * scale),
    ):
        with going_on(f"{measure.__name__.strip('_')} at {scale} times the size"):
            times |= measure(*inputs)
    return times


def _climb(folder, scale):
    scene = scene_file(folder, climbers=5 * scale, sections=10 * scale, metres=200 * scale, foes=2 * scale)
    return scene, long_save(scene, 100 * scale, folder / f"{scale}.topout")


def run(folder):
    (folder / "usual").mkdir()
    scene, save = _climb(folder / "usual", 1)
    growth_table(*(_column(folder, scale, (save, scene)) for scale in _SCALES))
