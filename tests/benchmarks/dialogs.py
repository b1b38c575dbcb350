"""Opening each form, question, dialog and screen, against the stock tracker's key."""

from functools import partial

from benchmarks.inputs import long_save, scene_file
from benchmarks.measures import (
    ESCAPE,
    STOCK,
    TOPOUT,
    drawn_after,
    medians_in_turn,
    shown_after,
    started,
    wait_until_idle,
)
from benchmarks.results import (
    FORM,
    going_on,
    heading,
    row,
)

_QUESTIONS = {
    "What do they do?": "\r",
    "Damage": "s",
    "A fall": "L",
    "A bonus": "b",
    "A note": "N",
    "The foes' list": "F",
    "The command line": ":",
}
_IN_PLAY = {
    "The palette": "/",
    "Help": "?",
    "The recap": "Y",
    "A climber's form": "i",
    "Initiative": "I",
    "The wall menu": "w",
    "The party menu": "p",
    "The themes": "T",
    "The export menu": "E",
    "Save as": "S",
    "Next wall": "W",
}
_IN_THE_EDITOR = {
    "The scene's form": 0,
    "A section's form": 3,
    "A way's form": 2,
    "A foe's form": 9,
    "A clock's form": 4,
    "An event": 2,
}
"""Each is so many rows below the one before."""
_AT_THE_START = {"Opening a file": "o", "A new party": "N"}


def to_the_last_byte(terminal, key):
    seconds = drawn_after(terminal, key)
    drawn_after(terminal, ESCAPE)
    return seconds


def _from_the_palette(terminal, word):
    terminal.send(f"/{word}")
    wait_until_idle(terminal)
    return to_the_last_byte(terminal, "\r")


def _to_the_first_frame(terminal, key, footer, leave=ESCAPE):
    """For one that goes on drawing, as figures or a verdict arrive."""
    seconds = shown_after(terminal, key, footer)
    terminal.send(leave)
    wait_until_idle(terminal)
    return seconds


def _measure(stock, name, opening, goal=FORM, repeats=3):
    with going_on(name):
        times = medians_in_turn({"ours": opening, "stock": partial(drawn_after, stock, " ")}, repeats)
        row(name, times["ours"], times["stock"], goal)


def run_forms(folder):
    heading()
    with started(STOCK) as stock:
        with started([TOPOUT]) as start:
            for name, key in _AT_THE_START.items():
                _measure(stock, name, partial(to_the_last_byte, start, key))
            _measure(stock, "The quick wall's form", partial(_to_the_first_frame, start, "i", b"Choices"))
        with started([TOPOUT, "play", "gull-stair", "--seed", "1"]) as play:
            for name, key in _IN_PLAY.items():
                _measure(stock, name, partial(to_the_last_byte, play, key))
            _measure(stock, "A stunt's form", partial(_from_the_palette, play, "jump"))
        with started([TOPOUT, "edit", "toll-tower"]) as editor:
            for name, rows_down in _IN_THE_EDITOR.items():
                editor.send("j" * rows_down)
                wait_until_idle(editor)
                _measure(stock, name, partial(to_the_last_byte, editor, "\r"))


def run(folder):
    heading()
    with started(STOCK) as stock:
        screen, question = partial(_measure, stock, goal=2), partial(_measure, stock, goal=0.25, repeats=7)
        with started([TOPOUT]) as start:
            screen("The editor, first frame", partial(_to_the_first_frame, start, "e", b"Verdict"))
            screen("A climb, first frame", partial(_to_the_first_frame, start, "\r", b"Undo", leave="m"))
        with started([TOPOUT, "play", "gull-stair", "--seed", "1"]) as play:
            drawn_after(play, ":set Kioni height 25\r")  # High enough for a fall to hurt.
            for name, key in _QUESTIONS.items():
                question(name, partial(to_the_last_byte, play, key))
            screen("A replay", partial(to_the_last_byte, play, "V"))
            screen("The forecast, first frame", partial(_to_the_first_frame, play, "%", b"More runs"))
            screen("Sharing, first frame", partial(_to_the_first_frame, play, "P", b"Copy the address"))
        with started([TOPOUT, "resume", long_save(scene_file(folder), 100, folder / "long.topout")]) as play:
            question("What do they do?, once the log has a scrollbar", partial(to_the_last_byte, play, "\r"))
