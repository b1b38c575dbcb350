"""A wall on the spot, plain or made up: one short form, and then play."""

import asyncio
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import SystemRandom

from textual import on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Label

from topout.climb import Session
from topout.controls import PLAY, Keymap
from topout.prepare.editor import SceneEditor
from topout.storage import Attempt, load_party, put_by_improvised, rules_in, saved, title_in, version_for
from topout.ui.base_app import OpenPlay
from topout.ui.dialogs.form import ClosedChoice, Form
from topout.ui.input.ordered_input import BEFORE_MORE_INPUT
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.parties import fit_party
from topout_rules import (
    Field,
    Party,
    PlayOn,
    Refusal,
    RuleSet,
    Step,
    apply,
    capitalised,
    converted,
    distinct,
    read_scene,
    view_of,
)
from topout_rules.forecast import quick_figures
from topout_rules.improvise import Wish, is_plain, stock_party, wall_for, wish_fields

_SECONDS_OF_QUIET = 0.15
"""Before a forecast, so that it holds up no run of keys."""


def improvise_on(screen: BaseScreen, rules: RuleSet, chosen: Party | Path | None) -> None:
    def wished(wish: Wish) -> None:
        if isinstance(wish["party"], Path):
            screen.remember_choice("party", wish["party"].name)
        fit_party(screen, wish["party"], rules, partial(begin, wish))

    def begin(wish: Wish, party: Party, path: Path | None) -> None:
        if not is_plain(wish):
            screen.say("Making a wall that fits this party…")
        screen.run_worker(_play(screen, rules, wish, party, path), group=BEFORE_MORE_INPUT)

    screen.ask(_WishForm(rules, _parties(rules, chosen)), wished)


def _parties(rules: RuleSet, chosen: Party | Path | None) -> dict[str, Party | Path]:
    """By name, the likeliest first."""
    paths = sorted(saved("parties"), key=lambda path: (path != chosen, rules_in(path) != rules.name))
    named: list[tuple[str, Party | Path]] = [
        *([("This party", chosen)] if chosen and chosen not in paths else []),
        *((title_in(path), path) for path in paths),
        ("Stock adventurers", stock_party(rules)),
    ]
    return dict(zip(distinct([name for name, _ in named]), (party for _, party in named), strict=True))


class _WishForm(Form[Wish]):
    """Its last line forecasts the wall as it is typed."""

    def __init__(self, rules: RuleSet, parties: Mapping[str, Party | Path]) -> None:
        def read_party(typed: object) -> Party | Path:
            if typed not in parties:
                raise Refusal(f"choose from: {', '.join(parties)}.")
            return parties[str(typed)]

        *plain, terrain, weather = wish_fields(rules).values()
        self._asked = [*plain, Field("party", "Party", read_party, weather.hint, tuple(parties)), terrain, weather]
        texts = {field.key: field.options[0] if field.options else "" for field in self._asked}
        super().__init__(f"Improvise a wall for {rules.title}", self._asked, texts, self._read, required=texts)
        self._rules, self._forecast = rules, Label(classes="forecast")

    def _read(self, texts: Mapping[str, str]) -> Wish:
        return {field.key: field.read(texts[field.key]) for field in self._asked}

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._forecast

    @on(Input.Changed)
    @on(ClosedChoice.Changed)
    @work(exclusive=True)
    async def _show_forecast(self) -> None:
        await asyncio.sleep(_SECONDS_OF_QUIET)
        try:
            line = await asyncio.to_thread(_forecast, self._rules, self._read(self.texts))
        except Refusal:  # It is half typed, and Enter would say what is wrong.
            line = ""
        self._forecast.update(Content(line))


def _forecast(rules: RuleSet, wish: Wish) -> str:
    if not is_plain(wish):
        return "A wall will be made up to fit the party."
    party = load_party(version_for(wish["party"], rules)) if isinstance(wish["party"], Path) else wish["party"]
    party = converted(party, rules)
    return f"{capitalised(quick_figures(read_scene(wall_for(rules, party, wish, 0), party=party)).summary)}."


async def _play(screen: BaseScreen, rules: RuleSet, wish: Wish, party: Party, path: Path | None) -> None:
    seed = SystemRandom().randrange(2**32)
    values = await asyncio.to_thread(wall_for, rules, converted(party, rules), wish, seed)
    editor = SceneEditor.new(rules, path or party, values)
    wall_key = Keymap(PLAY, screen.app.settings.keys).labels["wall"]
    notice = f"To have this wall among your scenes, press {wall_key} and keep it."
    try:
        put_by_improvised(seed, editor.draft.text)
    except Refusal as refusal:
        notice = f"This wall can be played, but not kept. {refusal}"
    editor.discard()
    session = Session.begin(editor.scene, seed, after=screen.app.wall_before)
    if is_plain(wish) and _only_brings_up_a_roll(apply(session.state, PlayOn())):
        session.take(Attempt(PlayOn()))
    screen.post_message(OpenPlay(session, notice))


def _only_brings_up_a_roll(step: Step) -> bool:
    return bool(view_of(step.state).prompt.needs) and not any(entry.rolls for entry in step.log)
