"""A wall made up on the spot: one short form, and then play."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import SystemRandom

from topout.climb.session import Session
from topout.controls.catalogue import PLAY
from topout.controls.control import Keymap
from topout.prepare.editor import SceneEditor
from topout.storage.parties import rules_in, saved, title_in
from topout.storage.scenes import put_by_improvised
from topout.ui.base_app import OpenPlay
from topout.ui.dialogs.form import Form
from topout.ui.input.ordered_input import BEFORE_MORE_INPUT
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.parties import fit_party
from topout_rules import Field, Refusal, RuleSet, distinct
from topout_rules.fields import length, word
from topout_rules.improvise import (
    TERRAINS,
    WEATHERS,
    improvise,
    stock_party,
    terrain_called,
    usual_height,
    weather_called,
)
from topout_rules.scene import Party, converted

_USUAL = "usual"


def improvise_on(screen: BaseScreen, rules: RuleSet, chosen: Party | Path | None) -> None:
    def wished(wish: Mapping[str, str]) -> None:
        if isinstance(party := parties[wish["party"]], Path):
            screen.remember_choice("party", party.name)
        fit_party(screen, party, rules, partial(begin, wish))

    def begin(wish: Mapping[str, str], party: Party, path: Path | None) -> None:
        screen.say("Making a wall that fits this party…")
        screen.run_worker(_play(screen, rules, wish, party, path), group=BEFORE_MORE_INPUT)

    parties = _parties(rules, chosen)
    screen.ask(_form(rules, list(parties)), wished)


def _parties(rules: RuleSet, chosen: Party | Path | None) -> dict[str, Party | Path]:
    """By name, the likeliest first."""
    paths = sorted(saved("parties"), key=lambda path: (path != chosen, rules_in(path) != rules.name))
    named: list[tuple[str, Party | Path]] = [(title_in(path), path) for path in paths]
    if chosen and chosen not in paths:
        named.insert(0, ("This party", chosen))
    named.append(("Stock adventurers", stock_party(rules)))
    return dict(zip(distinct([name for name, _ in named]), (party for _, party in named), strict=True))


def _form(rules: RuleSet, parties: list[str]) -> Form[Mapping[str, str]]:
    terrains, weathers = [one.label for one in TERRAINS.values()], [one.label for one in WEATHERS.values()]
    fields = [
        _one_of("terrain", "Terrain", terrains, lambda typed: TERRAINS[terrain_called(typed)].label),
        Field("height", "Height", partial(_height, rules), f"in {rules.unit.plural}, or the usual for the terrain"),
        _one_of("weather", "Weather", weathers, lambda typed: WEATHERS[weather_called(typed)].label),
        _one_of("party", "Party", parties, str),
    ]
    texts = {field.key: field.options[0] if field.options else _USUAL for field in fields}
    return Form(f"Improvise a wall for {rules.title}", fields, texts, dict, required=texts)


def _height(rules: RuleSet, typed: object) -> float | None:
    return None if word(typed) in ("", _USUAL) else length(rules.unit, 1)(typed)


def _one_of(key: str, label: str, options: list[str], label_for: Callable[[object], str]) -> Field:
    def read(typed: object) -> object:
        if typed not in options and label_for(typed) not in options:
            raise Refusal(f"choose from: {', '.join(options)}.")
        return typed if typed in options else label_for(typed)

    return Field(key, label, read, "Type a word of its name, or press Space for the list.", tuple(options))


async def _play(screen: BaseScreen, rules: RuleSet, wish: Mapping[str, str], party: Party, path: Path | None) -> None:
    seed = SystemRandom().randrange(2**32)
    terrain, weather = terrain_called(wish["terrain"]), weather_called(wish["weather"])
    height = _height(rules, wish["height"]) or usual_height(rules, terrain)
    values = await asyncio.to_thread(improvise, rules, converted(party, rules), terrain, height, weather, seed)
    editor = SceneEditor.new(rules, path or party, values)
    wall_key = Keymap(PLAY, screen.app.settings.keys).labels["wall"]
    notice = f"To have this wall among your scenes, press {wall_key} and keep it."
    try:
        put_by_improvised(seed, editor.draft.text)
    except Refusal as refusal:
        notice = f"This wall can be played, but not kept. {refusal}"
    editor.discard()
    screen.post_message(OpenPlay(Session.begin(editor.scene, seed), notice))
