"""Saving a party, choosing a saved one, and fitting one to another game, from any screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from topout.choices import Choice, Then
from topout.prepare.party_stats import (
    keep_answers,
    offered_answers,
    questions_for,
    where_kept,
    with_answers,
)
from topout.storage import (
    load_party,
    party_called,
    party_file,
    party_name,
    party_named_in,
    rules_in,
    save_party,
    saved,
    scene_in,
    scene_lent,
    title_in,
    version_for,
)
from topout.ui.dialogs import TextDialog
from topout.ui.screens.base import BaseScreen
from topout_rules import Party, Refusal, RuleSet, Scene, rules_called, toml_value

_MOST_ROWS = 10
"""A larger party is asked so many at a time, since a field for each of its numbers would take seconds to open."""
WithParty = Callable[[Party, Path | None], object]
"""Takes a party that fits the game, and the file that holds just that party, if one does."""


def ask_to_save_party(screen: BaseScreen, party: Party, then: Then = lambda: None) -> None:
    def save(name: str, replacing: Path | None = None) -> None:
        path = save_party(name, party, replacing)
        screen.say(f'The party is saved. Choose it on the start screen, or in a scene: party = "{path.stem}"')
        then()

    def named(name: str) -> None:
        if taken := party_called(name):
            replace = partial(save, name, taken)
            question = f"There is already a party called {name}"
            screen.confirm(question, "Replace it, in every scene that names it", "Keep the old party", replace)
        else:
            save(name)

    screen.ask(TextDialog("Name the party", party_name, about="It is saved as after a full recovery."), named)


def party_choices() -> list[Choice[Path]]:
    if not (paths := saved("parties")):
        raise Refusal("No party is saved yet. Make one on the start screen, or save one from the editor or a climb.")
    return [Choice(title_in(path), path, rules_in(path)) for path in paths]


def fit_party(screen: BaseScreen, source: Party | Path, rules: RuleSet, then: WithParty) -> None:
    """If the party was made for another game, the GM is first asked for what this one needs."""
    path = version_for(source, rules) if isinstance(source, Path) else None
    party = source if isinstance(source, Party) else load_party(path or source)
    fields = questions_for(party, rules)
    if not fields:
        then(party, path)
        return

    def offer_to_keep(rows: list[dict[str, str]]) -> None:
        answers = [{field.key: toml_value(field, row[field.key]) for field in fields} for row in rows]
        answered = with_answers(party, rules, answers)
        once = Choice("Use them just this once", partial(then, answered, None))
        if path:
            keep = partial(keep_answers, path, answered, rules, fields)
            choices = [Choice(f"Keep them in {where_kept(path, rules)}", lambda: then(answered, keep())), once]
        else:
            choices = [once, Choice("Save them as a party", partial(ask_to_save_party, screen, answered, once.value))]
        screen.menu("Keep these numbers?", choices)

    def ask_the_rest(done: list[dict[str, str]]) -> None:
        from topout.ui.dialogs.form import PartyForm  # The app starts without forms.

        if rows := dict(offered[len(done) :][:_MOST_ROWS]):
            which = f", {len(done) + 1} to {len(done) + len(rows)} of {len(offered)}" if offered[_MOST_ROWS:] else ""
            form = PartyForm(f"Stats for {rules.title}{which}", about, fields, rows)
            screen.ask(form, lambda more: ask_the_rest(done + more))
        else:
            offer_to_keep(done)

    offered = list(offered_answers(party, rules, fields).items())
    made_for = f"was made for {rules_called(party.rules).title}" if party.rules else "does not name its rules"
    about = f"This party {made_for}. Check these numbers, and type over any that are wrong."
    ask_the_rest([])


def fit_scene(
    screen: BaseScreen, source: str, folder: Path, party: Party | Path | None, then: Callable[[Scene], object]
) -> None:
    """A scene's text made ready to play, by this `party` or else by the one that it names."""
    rules = rules_called(scene_in(source, folder, party=party).rules)
    if party:
        fit_party(screen, party, rules, lambda fitted, _: then(scene_in(source, folder, party=fitted)))
    elif (name := party_named_in(source)) and (path := party_file(folder, name)):
        fit_party(screen, path, rules, lambda fitted, _: then(scene_lent(source, fitted)))
    else:
        then(scene_in(source, folder))
