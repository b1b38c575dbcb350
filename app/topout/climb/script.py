"""Playing a script of commands with no screen."""

import sys
from pathlib import Path

from topout.climb.session import Session
from topout.storage.files import naming, read_stream, read_text, refuse_taken
from topout_rules import Refusal, Scene


def run_script(scene: Scene, script: str, seed: int | None, save: Path | None) -> Session:
    """The save is written only once the whole script has been accepted."""
    if save:
        refuse_taken(save)
    session = Session.unsaved(scene, seed)
    if script == "-":
        with naming(name := "standard input"):
            source = read_stream(sys.stdin.buffer)
    else:
        name, source = script, read_text(Path(script))
    for number, line in enumerate(source.split("\n"), 1):
        try:
            session.do(line)
        except Refusal as refusal:
            raise refusal.at(f"{name}, line {number}") from None
    if save:
        session.save.write_to(save)
    return session
