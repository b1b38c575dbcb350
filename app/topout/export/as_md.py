"""A recap in Markdown, in which names and notes stay plain text."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from topout.climb.playback import recap_of
from topout.export import ExportRequest
from topout_rules import Entry, condensed
from topout_rules.fields import printable
from topout_rules.view import Recap

# Markup anywhere; what starts a list; and what editors turn into links, comments, highlights or emoji.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|^[-+]|:(?=\S)|(?<=www)\.|%(?=%)|=(?==)", re.I)


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    lines = [recap_markdown(recap_of(request.save, request.players))]
    if request.full:
        lines += _every_roll(request.story()[1])
    out.write("\n".join(lines).encode() + b"\n")
    yield 1.0


def escaped(text: str) -> str:
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text)))


def recap_markdown(story: Recap) -> str:
    paragraphs = (f"**{paragraph.heading}.** {escaped(paragraph.text)}" for paragraph in story.paragraphs)
    return "\n\n".join([f"# {escaped(story.title)}", escaped(story.opening), *paragraphs])


def _every_roll(log: Iterable[Entry]) -> Iterator[str]:
    round_ = None
    for entry in condensed(log):
        if entry.round != round_:
            round_ = entry.round
            yield from ("", f"## Round {round_}", "")
        if entry.kind != "round":
            yield f"- **{escaped(entry.sentence)}**" if entry.headline else f"- {escaped(entry.sentence)}"
            yield from (f"  - {escaped(line)}" for line in entry.details)
