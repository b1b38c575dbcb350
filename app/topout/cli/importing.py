"""`topout import`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from topout.cli import options
from topout.cli.group import print_lines
from topout_rules import RuleSet
from topout_rules.core.frozen import replace
from topout_rules.core.registry import RULE_SETS, rules_called
from topout_rules.fields.readers import printable

if TYPE_CHECKING:
    from topout.prepare.importing.creature import Import


@click.command("import")
@click.argument("files", metavar="FILE…", nargs=-1)
@click.option("--rules", type=str.lower, metavar="GAME", help=f"By default the files' own: {', '.join(RULE_SETS)}.")
@click.option("--party", metavar="NAME", help="Save them as this party, or update it.")
@options.as_json
@click.option("--monster", "monsters", multiple=True, metavar="NAME", help="An SRD 5.2.1 monster, in place of files.")
@click.option("--template", is_flag=True, help="Print a table for the players to fill in.")
def import_command(
    files: tuple[str, ...],
    rules: str | None,
    party: str | None,
    as_json: bool,
    monsters: tuple[str, ...],
    template: bool,
) -> None:
    """Read characters or monsters.

    A FILE is a 5e sheet's PDF, a Pathbuilder export, a table or a stat block, and - is standard input. Only --party
    saves anything, and never with --json.
    """
    if [bool(files), bool(monsters), template].count(True) != 1:
        raise click.UsageError("Give files, or --monster, or --template.")
    game = None if rules is None else rules_called(rules)
    if template:
        from topout.prepare.importing.characters.grids import template_for

        click.echo(template_for(game or rules_called("5e")), nl=False)
        return
    if monsters:
        from topout.prepare.importing.monsters import srd

        found = replace(srd.monsters(monsters, game), notes=(srd.credit(),))
    else:
        found = _read(files, game, party)
    if as_json:
        _print_json(found)
    else:
        _show_and_save(found, party)


def _read(files: tuple[str, ...], rules: RuleSet | None, party: str | None) -> Import:
    from topout.prepare.importing.applying import rules_of_party
    from topout.prepare.importing.reading import LARGEST, contents_of, read_contents

    contents = [
        ("standard input", sys.stdin.buffer.read(LARGEST + 1)) if name == "-" else (name, contents_of(Path(name)))
        for name in files
    ]
    found = read_contents(contents, rules)
    if found.is_guess and party is not None and (game := rules_of_party(party)):
        return read_contents(contents, rules_called(game))
    return found


def _print_json(found: Import) -> None:
    from topout.export.as_json import pretty_json
    from topout.prepare.importing.wording import notes_on

    tables = [(creature.table(), creature.assumed) for creature in found.creatures]
    creatures = [table | {"skills": table.get("skills", {}), "assumed": assumed} for table, assumed in tables]
    sys.stdout.buffer.write(pretty_json({"rules": found.rules, "creatures": creatures}))
    own_notes = [f"{creature.name}: {note}" for creature in found.creatures for note in notes_on(creature)]
    for note in [*own_notes, *found.notes]:
        click.echo(printable(note), err=True)


def _show_and_save(found: Import, party: str | None) -> None:
    from topout.prepare.importing.applying import save_in_party
    from topout.prepare.importing.wording import creature_lines, update_lines

    lines = [line for creature in found.creatures for line in (*creature_lines(creature), "")] + list(found.notes)
    if party is not None:
        path, updates = save_in_party(party, found)
        for creature, update in zip(found.creatures, updates, strict=True):
            lines += update_lines(creature, update)
        lines.append(f"Saved in {path}")
    elif any(creature.kind == "climber" for creature in found.creatures):
        lines.append("Nothing was saved. Add --party NAME to keep them.")
    print_lines(lines)
