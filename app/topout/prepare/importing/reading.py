"""Telling what a file or a paste holds, and reading it. Nothing here writes, or reaches the network."""

import re
import stat
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from topout.prepare.importing.characters.grids import grids_in
from topout.prepare.importing.characters.pathbuilder import read_json
from topout.prepare.importing.characters.tables import read_grids
from topout.prepare.importing.creature import Import, assumed
from topout.prepare.importing.dropped import dropped_paths
from topout.prepare.importing.fitting import fitted
from topout.prepare.importing.monsters import blocks_5e, blocks_pf2e, obsidian
from topout.prepare.importing.monsters.stat_block import StatBlock, foe_of
from topout.prepare.importing.text import bare_words, with_plain_lines
from topout.storage.files import MEGABYTE, naming
from topout_rules import Refusal, RuleSet, limits
from topout_rules.core.registry import rules_called
from topout_rules.names import distinct
from topout_rules.words import listed

LARGEST = 20 * MEGABYTE
_LONGEST_TEXT = MEGABYTE // 2
_JSON = re.compile(r'\s*(?:```\w*\s*)?((?:\[\s*)?\{\s*["“}].*)', re.DOTALL)
_PICTURE = "this is a picture, and Topout reads no text from one. Use the sheet's PDF, or paste the stat block's text."
_WORKBOOK = "this is a workbook, a document or an archive. Save the table as CSV, or copy its cells and paste them."
_OTHER_FILES = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"RIFF": _PICTURE,
    b"PK\3\4": _WORKBOOK,
    b"\xd0\xcf": _WORKBOOK,
}


class NothingToImport(Refusal):
    """It is none of the kinds that Topout reads, as against one of them that has a fault."""


def read_paste(text: str, rules: RuleSet | None = None) -> Import:
    """Its own text, or the files whose paths it is."""
    if paths := dropped_paths(text):
        return read_files([Path(path) for path in paths], rules)
    return _together([_read_text(text, rules)])


def read_files(paths: Sequence[Path], rules: RuleSet | None = None) -> Import:
    """All of them, or none. With no `rules`, the files tell the game."""
    if len(paths) > limits.CLIMBERS:
        raise Refusal(f"These are more than {limits.CLIMBERS} files, which is the limit.")
    return read_contents([(str(path), contents_of(path)) for path in paths], rules)


def contents_of(path: Path) -> bytes:
    with naming(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(
                "this is a folder. Give the files in it." if path.is_dir() else "this is not an ordinary file."
            )
        _refuse_over_largest(status.st_size)
        return path.read_bytes()


def read_contents(files: Sequence[tuple[str, bytes]], rules: RuleSet | None = None) -> Import:
    """Each file is its name, for messages, and its bytes."""
    imports = [_read_file(name, data, rules) for name, data in files]
    if rules is None and len(games := {each.rules for each in imports if not each.is_guess}) == 1:
        rules = rules_called(games.pop())  # A table is for the game of the sheets that come with it.
        imports = [
            _read_file(*file, rules) if each.is_guess else each for file, each in zip(files, imports, strict=True)
        ]
    return _together(imports)


def _refuse_over_largest(size: int) -> None:
    if size > LARGEST:
        raise Refusal(f"this is over the limit of {LARGEST // MEGABYTE} MB.")


def _read_file(name: str, data: bytes, rules: RuleSet | None) -> Import:
    with naming(name):
        _refuse_over_largest(len(data))
        if b"%PDF-" in data[:1024]:
            from topout.prepare.importing.characters.sheets import read_pdf  # pypdf is slow to import.

            return _fitted(read_pdf(data), rules)
        if name.lower().endswith(".pdf") and data:
            raise Refusal("this is named as a PDF, but is damaged or is something else. Export or download it again.")
        if reason := next((reason for start, reason in _OTHER_FILES.items() if data.startswith(start)), None):
            raise Refusal(reason)
        try:
            return _read_text(data.decode("utf-8-sig"), rules)
        except UnicodeDecodeError:
            raise Refusal('this is not UTF-8 text. Save it as UTF-8, which a spreadsheet calls "CSV UTF-8".') from None


def _read_text(text: str, rules: RuleSet | None) -> Import:
    _refuse_over_largest(len(text))
    if export := _JSON.match(text.removeprefix("\ufeff")):
        return _fitted(read_json(export[1].rstrip("` \t\r\n")), rules)
    if len(text) > _LONGEST_TEXT:
        raise Refusal("this is over 500 kB, the limit for a table or stat blocks. Copy out the part that you want.")
    text = with_plain_lines(text)
    grids = grids_in(text)
    if blocks := list(islice(stat_blocks_in(text), limits.FOES + 1)):
        if len(blocks) > limits.FOES:
            raise Refusal(f"this has more than {limits.FOES} stat blocks, which is the limit.")
        # A table with a column for each character reads, down its lines, like the start of a stat block.
        if not grids or any(block.attacks or block.size for block in blocks):
            return _fitted(Import(blocks[0].rules, tuple(map(foe_of, blocks))), rules)
    if grids:
        return _fitted(read_grids(grids, rules), rules)
    raise NothingToImport(_why_nothing(text))


def _why_nothing(text: str) -> str:
    if not text.strip():
        return "this is empty."
    if "\0" in text:
        return "this is not UTF-8 text. Save it as UTF-8."
    if re.fullmatch(r"\s*https?://\S+\s*", text):
        return "this is a web address, and Topout fetches nothing. Open it, and copy the stat block or save the PDF."
    return (
        "this is not a 5e sheet's PDF, a Pathbuilder export, a table with a Name heading, or a stat block with its "
        "AC and HP."
    )


def _fitted(found: Import, rules: RuleSet | None) -> Import:
    rules = rules or rules_called(found.rules)
    return replace(found, rules=rules.name, creatures=tuple(fitted(creature, rules) for creature in found.creatures))


def _together(imports: Sequence[Import]) -> Import:
    games = list(dict.fromkeys(each.rules for each in imports))
    if len(games) > 1:
        raise Refusal(f"These are for different games: {listed(games)}. Import them apart, or name the rules to use.")
    creatures = [creature for each in imports for creature in each.creatures]
    for kind, most in (("climber", limits.CLIMBERS), ("foe", limits.FOES)):
        if sum(creature.kind == kind for creature in creatures) > most:
            raise Refusal(f"These are more than {most} {kind}s, which is the limit.")
    for place, name in enumerate(distinct([creature.name for creature in creatures])):
        if name != (creature := creatures[place]).name:
            numbered = assumed(name, "Another here has the same name.")
            creatures[place] = replace(creature, values=creature.values | {"name": numbered})
    notes = dict.fromkeys(note for each in imports for note in each.notes)
    return Import(games[0], tuple(creatures), tuple(notes), all(each.is_guess for each in imports))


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
