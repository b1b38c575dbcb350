"""The GM's place at a live climb: whom they have selected, and whether a key still means what it did.

Players act while the GM's hand is on its way. Each key does what the GM saw, or else nothing.
"""

from collections.abc import Callable
from time import monotonic

from msgspec import Struct

from topout.climb.controller import SECONDS_TO_REACT, Controller, Update, command_for, roller_of
from topout.climb.intents import GM, Cancel, Intent, Perform, Reply, Take, TypedLine
from topout_rules import (
    CloseRound,
    Command,
    Onward,
    Refusal,
    RollTheRest,
    State,
    Table,
    parse,
    replace,
    unless_refused,
    verb_of,
)


class Overtaken(Refusal):
    """A player has acted, and the GM's intent may have been meant for how things stood before."""


class _Sight(Struct, frozen=True):
    """How things stood until a player acted."""

    state: State
    selected: int
    question: str | None
    player: int = 0
    until: float | None = None
    """When the GM was shown the change. None while they go on typing what they had begun before it."""


class Desk:
    def __init__(self, controller: Controller, clock: Callable[[], float] = monotonic) -> None:
        self.controller, self.clock = controller, clock
        self.selected = Table(controller.session.state).whoever_is_up
        """The id of a climber or a foe. It goes to whoever is up, unless the GM has some use for it."""
        self._is_chosen = self._is_preparing = self._is_typing = False
        self._step, self._sight, self._earlier = controller.session.now, self._look(), list[_Sight]()
        controller.listeners.append(self._follow)

    @property
    def is_behind(self) -> bool:
        """A player has acted since the GM began what they are typing."""
        return any(sight.until is None for sight in self._earlier)

    def select(self, who: int) -> None:
        """No player's step moves a selection that the GM has made. Going back to whoever is up lets it follow again."""
        self.selected, self._is_chosen = who, who != Table(self.controller.session.state).active
        self._sight = self._look()

    def set_typing(self, is_typing: bool) -> None:
        """What is typed is read against what the GM may have had in mind when they began."""
        now = self.clock()
        if not (is_typing and self._is_typing):
            shown = (replace(sight, until=now) if sight.until is None else sight for sight in self._earlier)
            self._earlier = [
                sight for sight in shown if sight.until is not None and now - sight.until < SECONDS_TO_REACT
            ]
        self._is_typing = is_typing

    def submit(self, intent: Intent, is_aimed: bool = True, prepares: bool = False) -> None:
        """It `is_aimed` if it was made for the selected creature. One that `prepares` a roll keeps them selected."""
        self.set_typing(self._is_typing)
        meant = self._as_meant(intent, is_aimed) if self._earlier else intent
        self._is_preparing = prepares
        if not (meant and self.controller.submit(GM, meant, self.controller.version)):
            name = Table(self._earlier[-1].state)[self._earlier[-1].player].name if self._earlier else "A player"
            raise Overtaken(f"{name} acted just then, so that was not done.")

    def _as_meant(self, intent: Intent, is_aimed: bool) -> Intent | None:
        begun = next((sight for sight in self._earlier if sight.until is None), self._sight)
        table, typed = Table(begun.state), ""
        # The GM may have decided at any of these, or after them.
        just_before = [sight for sight in self._earlier if sight.until is not None]
        others = [
            sight for sight in just_before if (sight.selected, sight.question) != (begun.selected, begun.question)
        ]
        match intent:
            case Reply() | Cancel():
                is_ambiguous = any(sight.question != intent.question or intent.rolls[1:] for sight in just_before)
                return None if is_ambiguous else intent
            case Take():
                command, rolls = command_for(table, intent), intent.rolls
            case Perform(command):
                rolls = intent.rolls
            case TypedLine(line, selected) if verb_of(line)[0] not in ("reroll", "next"):
                (command, answers), typed = parse(table, line, selected), line.strip()
                rolls, is_aimed = answers + intent.rolls, not all(_reads_as(command, line, one) for one in others)
            case _:  # The obvious step, an undo and a reroll all depend on what happened last.
                return None
        players = [sight.player for sight in self._earlier]
        plays_on = isinstance(command, RollTheRest | Onward | CloseRound)
        if plays_on or (is_aimed and others) or roller_of(table, command) in players:
            return None
        return intent if isinstance(intent, Perform) else Perform(command, typed, rolls=rolls)

    def _follow(self, update: Update) -> None:
        if update.who is None:
            return
        table, is_new = Table(self.controller.session.state), self._step is not self.controller.session.now
        if update.who != GM:
            self._earlier.append(
                replace(self._sight, player=update.who, until=None if self._is_typing else self.clock())
            )
        is_held = self._is_preparing if update.who == GM else self._is_typing or self._is_chosen
        nobody_is_up = table.active is None and not table.still_to_attack
        if is_new and not (self.selected in table.creatures and (is_held or nobody_is_up)):
            self.selected = table.whoever_is_up
        self._is_chosen &= is_held or not is_new
        self._step, self._sight = self.controller.session.now, self._look()

    def _look(self) -> _Sight:
        question = self.controller.question
        return _Sight(self.controller.session.state, self.selected, question.id if question else None)


def _reads_as(command: Command, line: str, sight: _Sight) -> bool:
    parsed = unless_refused(parse, Table(sight.state), line, sight.selected)
    return parsed is not None and parsed[0] == command
