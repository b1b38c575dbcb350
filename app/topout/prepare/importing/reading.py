"""Telling what a file or a paste holds, and reading it. Nothing here writes, or reaches the network."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from topout.prepare.importing.characters.grids import grids_in, grids_in_workbook
from topout.prepare.importing.characters.pathbuilder import read_json
from topout.prepare.importing.characters.tables import read_grids
from topout.prepare.importing.creature import Import, Imported, assumed, fitted
from topout.prepare.importing.dropped import dropped_paths
from topout.prepare.importing.monsters import blocks_5e, blocks_pf2e, obsidian
from topout.prepare.importing.monsters.stat_block import foe_of
from topout.prepare.importing.text import bare_words, with_plain_lines
from topout.storage import MEGABYTE, refusals_about
from topout_rules import Refusal, RuleSet, distinct, limits, listed, replace, rules_called

LARGEST = 20 * MEGABYTE
_LONGEST_TEXT = MEGABYTE // 2
_JSON = re.compile(r'\s*(?:```\w*\s*)?((?:\[\s*)?\{\s*["“}].*)', re.DOTALL)
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf")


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
    with refusals_about(path):
        if path.exists() and not path.is_file():
            raise Refusal(
                "this is a folder. Give the files in it." if path.is_dir() else "this is not an ordinary file."
            )
        with path.open("rb") as file:
            return file.read(LARGEST + 1)


def read_contents(files: Sequence[tuple[str, bytes]], rules: RuleSet | None = None) -> Import:
    """Each file is its name, for messages, and its bytes."""
    imports = [_read_file(name, data, rules) for name, data in files]
    if rules is None and len(games := {each.rules for each in imports if not each.is_guess}) == 1:
        rules = rules_called(games.pop())  # A table is for the game of the sheets that come with it.
        imports = [
            _read_file(*file, rules) if each.is_guess else each for file, each in zip(files, imports, strict=True)
        ]
    return _together(imports)


def _read_file(name: str, data: bytes, rules: RuleSet | None) -> Import:
    with refusals_about(name):
        if len(data) > LARGEST:
            raise Refusal(f"this is over the limit of {LARGEST // MEGABYTE} MB.")
        if b"%PDF-" in data[:1024]:
            from topout.prepare.importing.characters.sheets import read_pdf  # pypdf is slow to import.

            return _fitted(read_pdf(data), rules)
        if name.lower().endswith(".pdf") and data:
            raise Refusal("this is named as a PDF, but is damaged or is something else. Export or download it again.")
        if data.startswith(_PICTURES):
            raise Refusal(
                "this is a picture, and Topout reads no text from one. Use the sheet's PDF, or paste the stat block."
            )
        if data.startswith(_WORKBOOKS):
            return _fitted(read_grids(grids_in_workbook(data), rules), rules)
        try:
            return _read_text(data.decode("utf-8-sig"), rules)
        except UnicodeDecodeError:
            raise Refusal('this is not UTF-8 text. Save it as UTF-8, which a spreadsheet calls "CSV UTF-8".') from None


def _read_text(text: str, rules: RuleSet | None) -> Import:
    if export := _JSON.match(text.removeprefix("\ufeff")):
        return _fitted(read_json(export[1].rstrip("` \t\r\n")), rules)
    if len(text) > _LONGEST_TEXT:
        raise Refusal("this is over 500 kB, the limit for a table or stat blocks. Copy out the part that you want.")
    text = with_plain_lines(text)
    if len(foes := list(islice(_foes_in(text), limits.FOES + 1))) > limits.FOES:
        raise Refusal(f"this has more than {limits.FOES} stat blocks, which is the limit.")
    # A table with a column for each character reads, down its lines, like the start of a stat block.
    grids = [] if any(foe.attacks or foe.size for foe in foes) else grids_in(text)
    if grids:
        return _fitted(read_grids(grids, rules), rules)
    if foes:
        return _fitted(Import(foes[0].rules, tuple(foes)), rules)
    raise NothingToImport(_why_nothing(text))


def _foes_in(text: str) -> Iterator[Imported]:
    """Every stat block, whatever its game and wherever it was copied from."""
    if sources := obsidian.sources_in(text):
        return map(obsidian.foe_in, sources)
    words = bare_words(text)
    return map(foe_of, list(blocks_pf2e.blocks_in(words)) or blocks_5e.blocks_in(words))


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
