"""What `topout import` does. The readers are slow to import, so only that command loads this."""

import sys
from pathlib import Path

import click

from topout.cli.group import print_lines
from topout.export.as_json import pretty_json
from topout.prepare.importing.applying import creature_lines, notes_on, rules_of_party, save_in_party, update_lines
from topout.prepare.importing.characters.grids import template_for
from topout.prepare.importing.creature import Import
from topout.prepare.importing.monsters import srd
from topout.prepare.importing.reading import LARGEST, contents_of, read_contents
from topout_rules import RuleSet, replace, rules_called


def run_import(
    files: tuple[str, ...],
    rules: str | None,
    party: str | None,
    as_json: bool,
    monsters: tuple[str, ...],
    template: bool,
) -> None:
    if [bool(files), bool(monsters), template].count(True) != 1:
        raise click.UsageError("Give files, or --monster, or --template.")
    game = None if rules is None else rules_called(rules)
    if template:
        click.echo(template_for(game or rules_called("5e")), nl=False)
        return
    found = replace(srd.monsters(monsters, game), notes=(srd.credit(),)) if monsters else _read(files, game, party)
    if as_json:
        _print_json(found)
    else:
        _show_and_save(found, party)


def _read(files: tuple[str, ...], rules: RuleSet | None, party: str | None) -> Import:
    contents = [
        ("standard input", sys.stdin.buffer.read(LARGEST + 1)) if name == "-" else (name, contents_of(Path(name)))
        for name in files
    ]
    found = read_contents(contents, rules)
    if found.is_guess and party is not None and (game := rules_of_party(party)):
        return read_contents(contents, rules_called(game))
    return found


def _print_json(found: Import) -> None:
    tables = [(creature.table(), creature.assumed) for creature in found.creatures]
    creatures = [table | {"skills": table.get("skills", {}), "assumed": assumed} for table, assumed in tables]
    sys.stdout.buffer.write(pretty_json({"rules": found.rules, "creatures": creatures}))
    own_notes = [f"{creature.name}: {note}" for creature in found.creatures for note in notes_on(creature)]
    print_lines([*own_notes, *found.notes], to_stderr=True)


def _show_and_save(found: Import, party: str | None) -> None:
    lines = [line for creature in found.creatures for line in (*creature_lines(creature), "")] + list(found.notes)
    if party is not None:
        path, updates = save_in_party(party, found)
        for creature, update in zip(found.creatures, updates, strict=True):
            lines += update_lines(creature, update)
        lines.append(f"Saved in {path}")
    elif any(creature.kind == "climber" for creature in found.creatures):
        lines.append("Nothing was saved. Add --party NAME to keep them.")
    print_lines(lines)
