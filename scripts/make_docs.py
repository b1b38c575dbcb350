"""Writes the manual's generated parts from the product: python scripts/make_docs.py

A page marks the place of each with <!-- Made by scripts/make_docs.py: NAME --> and <!-- End -->.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import click

from topout.cli import main
from topout.controls.catalogue import controls_by_screen
from topout.controls.control import BACK, COMMON, LIST_MOVES, MOVES, Control, Keymap
from topout_rules import capitalised, read_scene, rules_called, start
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.values import as_typed
from topout_rules.language.verbs import verbs_of

DOCS = Path(__file__).parents[1] / "docs"
MARKED = re.compile(r"(<!-- Made by scripts/make_docs\.py: (.+?) -->\n).*?(?=<!-- End -->)", re.DOTALL)
GAMES = {name: rules_called(name) for name in ("5e", "pf2e", "unbound", "artifact", "combined")}
_OPTION_HEADINGS = ["Option", "What it does"]


def parts() -> dict[str, str]:
    return {
        **dict(_keys_by_screen()),
        "Commands": _commands(),
        "The command line": _command_line(),
        "Games from files": _games_from_files(),
        "Stats": _defaults("climber"),
        "House rules": _defaults("house"),
        "Conditions of 5e": _conditions("5e"),
        "Conditions of pf2e": _conditions("pf2e"),
    }


def _table(headings: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:], ""])


def _code(texts: Iterable[str], between: str = ", ") -> str:
    return between.join(f"`{text}`" for text in texts)


def _keys_by_screen() -> Iterator[tuple[str, str]]:
    """By the heading that help gives each group. What several screens share is listed only once."""
    yield "Every screen", _controls(COMMON)
    yield "Lists", _controls((*MOVES, BACK))
    groups = {heading: group for screen in controls_by_screen().values() for heading, group in screen.items()}
    in_the_editor = {control.id for control in groups["The editor"]}
    groups["The party editor"] = tuple(one for one in groups["The party editor"] if one.id not in in_the_editor)
    for heading, group in groups.items():
        own = (one for one in group if one not in (*COMMON, *MOVES, *LIST_MOVES, BACK))
        if controls := tuple(one for one in own if one.keys or not one.is_action):
            yield heading, _controls(controls)


def _controls(controls: tuple[Control, ...]) -> str:
    keys = Keymap({"": controls}, {}).names
    rows = ([_code(keys[control.id], " ") or "none", f"`{control.id}`", control.about] for control in controls)
    return _table(["Key", "Action", "What it does"], rows)


def _commands() -> str:
    games_by_verb: dict[tuple[int, str, str], list[str]] = {}
    for name, rules in GAMES.items():
        for verb in verbs_of(rules).values():
            games_by_verb.setdefault((verb.rank, verb.usage, verb.summary), []).append(name)
    rows = (
        [f"`{usage}`", summary, _code(games) if len(games) < len(GAMES) else ""]
        for (_, usage, summary), games in sorted(games_by_verb.items(), key=lambda item: item[0][0])
    )
    return _table(["Command", "What it does", "Only in"], rows)


def _command_line() -> str:
    """An option that several commands take is in each one's usage, and is explained only once."""
    root = click.Context(main, info_name="topout")
    contexts = [click.Context(command, root, name) for name, command in main.commands.items()]
    uses = Counter(option for context in contexts for option in _options(context))
    sections = ["## Options of several commands\n", _table(_OPTION_HEADINGS, (one for one in uses if uses[one] > 1))]
    for context in contexts:
        command, options = context.command, _options(context)
        shared = (f"[{option[0].strip('`')}]" for option in options if uses[option] > 1)
        usage = " ".join([context.command_path, *command.collect_usage_pieces(context)[1:], *shared])
        about = "\n\n".join(" ".join(paragraph.split()) for paragraph in command.help.split("\n\n"))
        sections.append(f"## {context.info_name}\n\n`{usage}`\n\n{about}\n")
        if own := [option for option in options if uses[option] == 1]:
            sections.append(_table(_OPTION_HEADINGS, own))
    return "\n".join(sections)


def _options(context: click.Context) -> list[tuple[str, str]]:
    options = (one for one in context.command.params if isinstance(one, click.Option) and not one.hidden)
    return [(f"`{option.get_help_record(context)[0]}`", option.help or "") for option in options]


def _games_from_files() -> str:
    games = (tomllib.loads(file.read_text("utf-8")) for file in files("topout").joinpath("games").iterdir())
    rows = ([f"`{game['name']}`", game["help"], str(game["stats"]["climb"]), game["unit"]] for game in games)
    return _table(["`rules`", "How it plays", "Usual `climb`", "Unit"], sorted(rows))


def _defaults(kind: str) -> str:
    """What a scene has in each game if it gives nothing. Of a climber, only the stats on that game's own sheet."""
    rows: dict[str, dict[str, str]] = {}
    for name, rules in GAMES.items():
        state = start(read_scene(f'rules = "{name}"\nsection = [{{length = 9}}]\nclimber = [{{name = "A"}}]'), 1).state
        thing, fields = state.climbers[0], rules.sheet_fields
        if kind == "house":
            thing, fields = state.house, fields_of(rules, "house").values()
        for field in fields:
            rows.setdefault(field.key, {})[name] = as_typed(field, field.value_in(thing))
    cells = ([f"`{key}`", *(values.get(name, "–") for name in GAMES)] for key, values in rows.items())
    return _table(["Key", *(f"`{name}`" for name in GAMES)], cells)


def _conditions(game: str) -> str:
    rules = GAMES[game].conditions.by_name.values()
    rows = ([rule.name + " N" * rule.has_value, capitalised(rule.meaning)] for rule in rules)
    return _table(["Condition", "What it does"], rows)


def up_to_date(pages: dict[Path, str]) -> dict[Path, str]:
    made = parts()
    if unmarked := set(made) - {name for text in pages.values() for _, name in MARKED.findall(text)}:
        raise SystemExit(f"The manual has no place marked for: {', '.join(sorted(unmarked))}")
    return {path: MARKED.sub(lambda found: f"{found[1]}{made[found[2]]}\n", text) for path, text in pages.items()}


if __name__ == "__main__":
    for page, text in up_to_date({path: path.read_text("utf-8") for path in DOCS.rglob("*.md")}).items():
        page.write_text(text, "utf-8", newline="\n")
