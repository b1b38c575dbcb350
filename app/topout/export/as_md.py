"""A recap in Markdown, in which names and notes stay plain text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

from topout.climb.playback import recaps_of
from topout.export import ExportRequest
from topout.storage import Save
from topout_rules import Entry, condensed, printable, replace

# Markup anywhere; what starts a list; and what editors turn into links, comments, highlights or emoji.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|^[-+]|:(?=\S)|(?<=www)\.|%(?=%)|=(?==)", re.I)


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    lines = [recap_markdown(request.save, request.players)]
    for wall in request.save.evening() if request.full else ():
        state, log = replace(request, save=wall).story()
        lines += ["", f"# {escaped(state.title)}: every roll", *_every_roll(log)]
    out.write("\n".join(lines).encode() + b"\n")
    yield 1.0


def escaped(text: str) -> str:
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text)))


def recap_markdown(save: Save, players: bool = False) -> str:
    """The whole evening, wall by wall."""
    walls = recaps_of(save.evening(), players)
    blocks = [f"# An evening of {len(walls)} walls"] if walls[1:] else []
    for wall in walls:
        blocks += [f"{'##' if walls[1:] else '#'} {escaped(wall.title)}", *map(escaped, wall.paragraphs)]
        if wall.notes:
            blocks += ["**Notes**", "\n".join(f"- Round {note.round}: {escaped(note.gist)}" for note in wall.notes)]
    return "\n\n".join(blocks)


def _every_roll(log: Iterable[Entry]) -> Iterator[str]:
    for number, entries in groupby(condensed(log), lambda entry: entry.round):
        yield from ("", f"## Round {number}", "")
        for entry in entries:
            if entry.kind != "round":
                yield f"- **{escaped(entry.sentence)}**" if entry.headline else f"- {escaped(entry.sentence)}"
                yield from (f"  - {escaped(line)}" for line in entry.details)
