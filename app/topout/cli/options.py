"""The options that several commands share."""

from pathlib import Path

import click

from topout_rules.core.registry import RULE_SETS

FILE = click.Path(path_type=Path, readable=False)
SEED = click.IntRange(-(2**63), 2**63 - 1)
seed = click.option("--seed", type=SEED, metavar="N", help="The same seed and commands give the same game.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
party = click.option("--party", metavar="PARTY", help="A party file, or a saved party, climbs instead.")
rules = click.option(
    "--rules", type=str.lower, metavar="GAME", help=f"Other rules: {', '.join(RULE_SETS)}, or an installed game."
)
players = click.option("--players", is_flag=True, help="Show only what the players may know.")
