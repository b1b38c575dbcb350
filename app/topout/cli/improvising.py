"""`topout improvise`."""

import click

from topout.cli import options
from topout_rules import read_scene
from topout_rules.core.registry import rules_or_default
from topout_rules.fields import numbers, readers
from topout_rules.refusal import Refusal


@click.command("improvise")
@click.argument("terrain")
@click.option("--height", metavar="LENGTH", help='In the game\'s unit, or such as "20 m". By default the usual.')
@click.option("--weather", default="fair", metavar="WEATHER", help="fair, rain, wind, frost, night or storm.")
@options.party
@options.rules
@options.seed
def improvise_command(
    terrain: str, height: str | None, weather: str, party: str | None, rules: str | None, seed: int | None
) -> None:
    """Print a scene file, fitted to a party.

    TERRAIN is castle, tower, house, cliff, cave, pit, shaft, tree, rigging or ice.
    """
    from random import SystemRandom

    from topout.storage.draft import Draft
    from topout.storage.party_choice import find_party, load_party, version_for
    from topout_rules.forecast import quick_verdict, suggest
    from topout_rules.improvise import improvise, stock_party, terrain_called, usual_height, weather_called
    from topout_rules.scene.party import converted, party_notices

    path = None if party is None else find_party(party)
    game = rules_or_default(rules or (load_party(path).rules if path else None))
    given = load_party(version_for(path, game)) if path else stock_party(game)
    climbers, terrain = converted(given, game), terrain_called(terrain)
    try:
        length = usual_height(game, terrain) if height is None else numbers.length(game.unit)(height)
    except Refusal as refusal:
        raise refusal.at("--height") from None
    seed = SystemRandom().randrange(2**32) if seed is None else seed
    toml = improvise(game, climbers, terrain, length, weather_called(weather), seed)
    source = Draft.of_values(toml).with_climbers(climbers.members).text
    click.echo(source.encode(), nl=False)  # A scene file is UTF-8, whatever the console's code page.

    scene = read_scene(source)
    verdict, remarks = quick_verdict(scene), party_notices(given, game)
    if verdict.troubles:
        remarks.append(f"This wall is too much for this party. {verdict.warning} Forecast: {verdict.text}.")
        remarks += [f"A remedy: {one.text} ({one.typed})" for one in suggest(scene, troubles=verdict.troubles)]
    for remark in remarks:
        click.echo(readers.printable(remark), err=True)
