"""Every stat block in a text, whatever its game and wherever it was copied from."""

from collections.abc import Iterator

from topout.prepare.importing.monsters import blocks_5e, blocks_pf2e, obsidian
from topout.prepare.importing.monsters.stat_block import StatBlock
from topout.prepare.importing.text import bare_words, with_plain_lines
from topout_rules import Refusal


def stat_blocks_in(text: str) -> Iterator[StatBlock]:
    text = with_plain_lines(text)
    sources = obsidian.sources_in(text)
    for source in sources:
        if not (blocks := list(_blocks_in(obsidian.written_out(source)))):
            raise Refusal("this statblock lacks its AC, its HP or, for Pathfinder, its saves.")
        yield blocks[0]
    if not sources:
        yield from _blocks_in(text)


def _blocks_in(text: str) -> Iterator[StatBlock]:
    words, is_pathfinder = bare_words(text), False
    for block in blocks_pf2e.blocks_in(words):
        is_pathfinder = True
        yield block
    if not is_pathfinder:
        yield from blocks_5e.blocks_in(words)
