"""The commands. Screens, the server and the forecast are slow to import, so each command imports its own."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import click

from topout.cli.group import CommandGroup, print_lines, with_progress
from topout.climb import Session, run_script
from topout.export import FORMATS, ExportRequest, export, export_to_file
from topout.settings import load_settings
from topout.storage import (
    Draft,
    Save,
    find_party,
    find_scene,
    game_file_meant,
    latest,
    load_party,
    load_scene,
    refuse_taken,
    version_for,
)
from topout_rules import RULE_SETS, Refusal, Scene, converted, party_notices, read_scene, refusing_at, rules_or_default

if TYPE_CHECKING:
    from topout.ui.screens.base import BaseScreen

FILE = click.Path(path_type=Path, readable=False)
SEED = click.IntRange(-(2**63), 2**63 - 1)
seed_option = click.option("--seed", type=SEED, metavar="N", help="The same seed and commands give the same game.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
party_option = click.option("--party", metavar="PARTY", help="A party file, or a saved party, climbs instead.")
rules_option = click.option(
    "--rules", type=str.lower, metavar="GAME", help=f"Other rules: {', '.join(RULE_SETS)}, or any other game's name."
)
players_option = click.option("--players", is_flag=True, help="Show only what the players may know.")


@click.group(cls=CommandGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="topout")
@click.pass_context
def main(context: click.Context) -> None:
    """Run a climbing scene at the tabletop. With no command, open the start screen.

    A SCENE is a TOML file, one of your saved scenes, or a sample, such as gull-stair, tower-heist (5e) or
    aqueduct-chase (pf2e).
    """
    if context.invoked_subcommand is None:
        from topout.ui.screens.start.screen import StartScreen

        _show(StartScreen)


@main.command()
@click.argument("scene")
@seed_option
@click.option("--save", type=FILE, metavar="FILE", help="Save the climb in this new file.")
@party_option
@rules_option
def play(scene: str, seed: int | None, save: Path | None, party: str | None, rules: str | None) -> None:
    """Play a scene file or a sample."""
    from topout.ui.screens.play.screen import PlayScreen

    loaded = _load(scene, party, rules)
    _show(lambda: PlayScreen(Session.begin(loaded, seed, save)))


@main.command()
@click.argument("save", type=FILE, required=False)
def resume(save: Path | None) -> None:
    """Continue a climb, the latest by default."""
    from topout.ui.screens.play.screen import PlayScreen

    session = Session.resume(save or latest())
    _show(lambda: PlayScreen(session))


@main.command()
@click.argument("scene", required=False)
def edit(scene: str | None) -> None:
    """Edit a scene, or make a new one."""
    from topout.ui.screens.editors.scene import EditorScreen

    _show(lambda: EditorScreen.for_file(find_scene(scene) if scene else None))


@main.command()
@click.argument("scene")
@party_option
@rules_option
def check(scene: str, party: str | None, rules: str | None) -> None:
    """Validate a scene or a game's file, and summarise it."""
    from topout.cli.checking import check_game, check_scene

    if path := game_file_meant(scene):
        check_game(path)
    else:
        check_scene(_load(scene, party, rules))


@main.command()
@click.argument("scene")
@click.argument("script")
@seed_option
@click.option("--save", type=FILE, metavar="FILE", help="Also save the climb in this new file.")
@party_option
@rules_option
@json_option
def run(
    scene: str, script: str, seed: int | None, save: Path | None, party: str | None, rules: str | None, as_json: bool
) -> None:
    """Play a script (- is standard input) with no screen."""
    session = run_script(_load(scene, party, rules), script, seed, save)
    if as_json:
        list(export(ExportRequest(session.save, "json"), sys.stdout.buffer))
    else:
        print_lines(f"R{entry.round}  {entry.text}" for entry in session.save.log(session.now.log_end))


@main.command()
@click.argument("scene")
@click.option("--runs", type=click.IntRange(1, 1_000_000), metavar="N", help="By default 1,000, or fewer if huge.")
@click.option("--seed", type=SEED, default=1, metavar="N", help="One seed gives one answer.")
@party_option
@rules_option
@json_option
def forecast(scene: str, runs: int | None, seed: int, party: str | None, rules: str | None, as_json: bool) -> None:
    """Show how a scene, or the rest of a saved climb, is likely to go."""
    from topout.forecast.forecaster import Forecaster
    from topout_rules.forecast import Forecasting, Plan

    plan = Plan(_scene_or_climb(scene, party, rules), runs, seed)
    forecaster = Forecaster(Forecasting(plan))
    with_progress("Forecasting", forecaster.play_all())
    result = forecaster.so_far()
    if as_json:
        from topout.export.as_json import pretty_json

        sys.stdout.buffer.write(pretty_json(result))
    else:
        from topout.render.forecast import forecast_lines

        print_lines(forecast_lines(result, plan.state))


@main.command()
@click.argument("save", type=FILE, required=False)
def watch(save: Path | None) -> None:
    """Show the players' screen: live and read-only."""
    from topout.ui.screens.viewing import WatchScreen

    _refuse_unless_a_save(save)
    _show(lambda: WatchScreen(save))


@main.command()
@click.argument("save", type=FILE, required=False)
@click.option("--lan", is_flag=True, help="Let phones and TVs on the local network in, not this computer alone.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8848, or the next that is free.")
@click.option("--new-address", is_flag=True, help="Replace the address, so that the old one stops working.")
@click.option("--allow-host", "host_names", multiple=True, metavar="NAME", help="Answer to this name, as for a tunnel.")
def share(save: Path | None, lan: bool, port: int | None, new_address: bool, host_names: tuple[str, ...]) -> None:
    """Show the climb in the players' browsers: live and read-only."""
    from topout.web.command import share_until_stopped

    _refuse_unless_a_save(save)
    share_until_stopped(save, lan, port, new_address, host_names)


@main.command()
@click.argument("save", type=FILE, required=False)
@players_option
def replay(save: Path | None, players: bool) -> None:
    """Play back a saved climb, the latest by default."""
    from topout.ui.screens.viewing import ReplayScreen

    copy = Save.snapshot(save or latest())
    _show(lambda: ReplayScreen(copy, players))


@main.command()
def demo() -> None:
    """Watch a climb play itself, and take over when you like."""
    from topout.ui.screens.demo import DemoScreen

    _show(DemoScreen)


@main.command("export")
@click.argument("save", type=FILE, required=False)
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default the ending of FILE, or md.",
)
@players_option
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to standard output.")
@click.option("--full", is_flag=True, help="Follow the recap with every roll.")
@click.option("--force", is_flag=True, help="Replace FILE if it is there.")
@click.option(
    "--size",
    type=(click.IntRange(40, 300), click.IntRange(12, 100)),
    default=(110, 32),
    metavar="W H",
    help="A picture's columns and rows: 110 32 by default, and from 40 12 to 300 100.",
)
def export_command(
    save: Path | None,
    format_: str | None,
    players: bool,
    output: Path | None,
    full: bool,
    force: bool,
    size: tuple[int, int],
) -> None:
    """Write a recap, a replay for a browser, the state, a still or a recording."""
    ending = output.suffix[1:].lower() if output else ""
    format_ = format_ or ("md" if ending in ("", "txt", "markdown") else ending)
    if format_ not in FORMATS:
        raise Refusal(f"{output}: its ending is not a format. Give --format with one of: {', '.join(FORMATS)}.")
    if output and not force:
        refuse_taken(output, "Choose another name, or add --force.")
    if format_ == "gif" and not output:
        raise Refusal("A GIF is not text. Name its file with -o.")
    theme = "dark" if format_ in ("md", "json", "html") else load_settings().theme
    request = ExportRequest(Save.snapshot(save or latest()), format_, players, theme, size, full)
    shares = export_to_file(request, output, force) if output else export(request, sys.stdout.buffer)
    with_progress("Exporting", shares, hidden=not output and sys.stdout.isatty())


@main.command("import")
@click.argument("files", metavar="FILE…", nargs=-1)
@click.option("--rules", type=str.lower, metavar="GAME", help=f"By default the files' own: {', '.join(RULE_SETS)}.")
@click.option("--party", metavar="NAME", help="Save them as this party, or update it.")
@json_option
@click.option("--monster", "monsters", multiple=True, metavar="NAME", help="An SRD 5.2.1 monster, in place of files.")
@click.option("--template", is_flag=True, help="Print a table for the players to fill in.")
def import_command(**given: Any) -> None:
    """Read characters or monsters.

    A FILE is a 5e sheet's PDF, a Pathbuilder export, a table or a stat block, and - is standard input. Only --party
    saves anything, and never with --json.
    """
    from topout.cli.importing import run_import

    run_import(**given)


@main.command("improvise")
@click.argument("terrain", required=False)
@click.option("--height", metavar="LENGTH", help='In the game\'s unit, or such as "20 m". By default the usual.')
@click.option("--dc", metavar="N", help="The target. It is kept, and nothing is added. With no party or rules, 5e.")
@click.option("--tn", metavar="N", help="The same, with no choice of game.")
@click.option("--fail", metavar="ENTRY", help='What a failure does, such as "slip 10" or "fall by 5 for 3d6".')
@click.option("--roll-each", metavar="section|move", help="One check, or every move. By default the game's rule.")
@click.option("--down", "direction", flag_value="down", help="The party climbs down.")
@click.option("--no-rope", "rope", flag_value="no", help="The party has no rope.")
@click.option("--weather", metavar="WEATHER", help="fair, rain, wind, frost, night or storm.")
@party_option
@rules_option
@seed_option
def improvise_command(
    dc: str | None, tn: str | None, party: str | None, rules: str | None, seed: int | None, **typed: str | None
) -> None:
    """Print a scene file: a plain wall, or one that is made up to fit a party.

    With a target, or with a height and no TERRAIN, the wall is plain. TERRAIN is castle, tower, house, cliff, cave,
    pit, shaft, tree, rigging or ice.
    """
    from topout_rules.forecast import quick_figures, suggest
    from topout_rules.improvise import stock_party, wall_for, wish_fields

    path = None if party is None else find_party(party)
    game = rules_or_default(rules or (load_party(path).rules if path else None) or (dc and "5e"))
    given = load_party(version_for(path, game)) if path else stock_party(game)
    climbers, fields, wish = converted(given, game), wish_fields(game), dict[str, object]()
    remarks = [notice.text for notice in party_notices(given, game)]
    if (target := dc or tn) and "target" not in fields:
        remarks.append(f"The {game.name} rules give a wall no target, so {target} is left out.")
    options = {"terrain": "TERRAIN", "target": "--dc" if dc else "--tn", "roll_each": "--roll-each"}
    for key, field in fields.items():
        with refusing_at(options.get(key, f"--{key}")):
            wish |= {key: field.read(text)} if (text := typed.get(key, target)) else {}
    toml = wall_for(game, climbers, wish, SystemRandom().randrange(2**32) if seed is None else seed)
    source = Draft.of_values(toml).with_climbers(climbers.members).text
    click.echo(source.encode(), nl=False)  # A scene file is UTF-8, whatever the console's code page.

    scene = read_scene(source)
    if (figures := quick_figures(scene)).troubles:
        remarks.append(f"This wall is too much for this party. {figures.warning} Forecast: {figures.summary}.")
        remarks += [f"A remedy: {one.text} ({one.typed})" for one in suggest(scene, troubles=figures.troubles)]
    print_lines(remarks, to_stderr=True)


def _load(scene: str, party: str | None, rules: str | None) -> Scene:
    return load_scene(find_scene(scene), rules, None if party is None else find_party(party))


def _refuse_unless_a_save(path: Path | None) -> None:
    """One that is not there yet can be waited for."""
    if path and path.exists():
        Save.open(path).close()


def _scene_or_climb(name: str, party: str | None, rules: str | None) -> Scene:
    if not (os.path.isfile(name) and Save.looks_like(Path(name))):  # noqa: PTH113 (never raises)
        return _load(name, party, rules)
    if party is not None or rules is not None:
        raise Refusal(f"{name}: a saved climb keeps its own party and rules. Give its scene instead.")
    with closing(Save.snapshot(Path(name))) as save:
        return save.current().state


def _show(first_screen: Callable[[], BaseScreen]) -> None:
    from topout.app import launch

    launch(first_screen)
