"""Saving a party, choosing a saved one, and fitting one to another game, from any screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle, product
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Label

from topout.choices import Choice, Then
from topout.controls.control import KeyHint
from topout.prepare.party_stats import (
    keep_answers,
    offered_answers,
    questions_for,
    where_kept,
    with_answers,
)
from topout.render import cells
from topout.storage.parties import (
    load_party,
    party_called,
    party_file,
    party_named_in,
    rules_in,
    saved,
    title_in,
    version_for,
)
from topout.storage.scenes import party_name, save_party, scene_in, scene_lent
from topout.ui.dialogs.base import CANCEL, Dialog, TextDialog
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets.fields import TextField
from topout_rules import Field, Refusal, RuleSet, Scene, rules_called
from topout_rules.fields import toml_value
from topout_rules.scene import Party

_NARROWEST_COLUMN = 6
_MOST_ROWS = 10
"""A larger party moves through this many rows, since a field for each of its numbers would take seconds to open."""


class StatsDialog(Dialog[list[dict[str, str]]]):
    """Answers with each climber's texts, by key, once all of them can be read."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("enter", "submit", show=False, priority=True),
        Binding("down", "move(1, 0)", show=False, priority=True),
        Binding("up", "move(-1, 0)", show=False, priority=True),
        Binding("tab", "move(0, 1)", show=False, priority=True),
        Binding("shift+tab", "move(0, -1)", show=False, priority=True),
    ]
    HINTS = (KeyHint("enter", "Done", "submit"), KeyHint("tab", "Next stat"), KeyHint("↑↓", "Climber"), CANCEL)

    def __init__(self, title: str, about: str, fields: Sequence[Field], texts: Mapping[str, Mapping[str, str]]) -> None:
        """`texts` is what each climber's row starts with, by name."""
        super().__init__(title, " ")
        self._about, self._fields, self._names = about, fields, list(texts)
        self._texts = [row[field.key] for row in texts.values() for field in fields]
        """Row after row. A place is an index of this list."""
        self._first_place = 0
        self._labels = [Label(Content(name)) for name in self._names[:_MOST_ROWS]]
        shown = zip(self._texts[: _MOST_ROWS * len(fields)], cycle(fields))
        self._cells = [TextField(text, read=field.read) for text, field in shown]

    def compose_body(self) -> ComposeResult:
        count = len(self._fields)
        more = f" ↓ leads on to all {len(self._names)} climbers." if len(self._names) > _MOST_ROWS else ""
        yield Label(Content(self._about + more), classes="about")
        with Grid(classes="fields") as grid:
            widths = (max(_NARROWEST_COLUMN, cells(field.label)) for field in self._fields)
            grid.set_styles(f"grid-size: {count + 1}; grid-columns: 1fr {' '.join(map(str, widths))};")
            yield from (Label(Content(label)) for label in ("", *(field.label for field in self._fields)))
            for row, label in enumerate(self._labels):
                yield label
                yield from self._cells[row * count : (row + 1) * count]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, TextField):
            field = self._fields[self._cells.index(event.widget) % len(self._fields)]
            self.show_hint(event.widget, field.hint and f"{field.label}: {field.hint}")

    def _bring_into_view(self, place: int) -> TextField:
        self._texts[self._first_place : self._first_place + len(self._cells)] = [cell.value for cell in self._cells]
        count = len(self._fields)
        row, top = place // count, self._first_place // count
        new_top = min(row, max(top, row - len(self._labels) + 1))
        if new_top != top:
            self._first_place = new_top * count
            for label, name in zip(self._labels, self._names[new_top:], strict=False):
                label.update(Content(name), layout=False)
            for cell, text in zip(self._cells, self._texts[self._first_place :], strict=False):
                cell.value = text
                cell.validate(text)
        return self._cells[place - self._first_place]

    def action_move(self, rows_down: int, columns_right: int) -> None:
        if isinstance(self.focused, TextField):
            place = self._first_place + self._cells.index(self.focused) + rows_down * len(self._fields) + columns_right
            self.set_focus(cell := self._bring_into_view(place % len(self._texts)))
            cell.select_all()

    def action_submit(self) -> None:
        answers: dict[str, dict[str, str]] = {name: {} for name in self._names}
        for place, (name, field) in enumerate(product(self._names, self._fields)):
            (cell := self._bring_into_view(place)).check(f"{name}, {field.label}")
            answers[name][field.key] = cell.value
        self.answer(list(answers.values()))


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

    texts = offered_answers(party, rules, fields)
    made_for = f"was made for {rules_called(party.rules).title}" if party.rules else "does not name its rules"
    about = f"This party {made_for}. Check these numbers, and type over any that are wrong."
    screen.ask(StatsDialog(f"Stats for {rules.title}", about, fields, texts), offer_to_keep)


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
