"""The commands that play on: one command, the rest of the round, or as far as the next thing that matters."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from topout_rules.autoplay.driver import (
    ONWARD,
    REST_OF_THE_ROUND,
    Driver,
    Undecided,
    hidden_with_no_cue,
    sensible_command,
    still_hidden,
)
from topout_rules.core import (
    Aloud,
    BecameExhausted,
    Command,
    Creature,
    DecisionNeeded,
    Entry,
    Happening,
    Rerolled,
    RoundOpened,
    Said,
    Table,
    Voice,
    counted,
    grouped,
    listed,
    replace,
    told,
)
from topout_rules.engine import Action, Appeared, Caught, Climbed, Died, Fell, Hurt, Ticked, carry_out, running_clocks
from topout_rules.language import ANYBODY, Line, number_is_next, verb
from topout_rules.play import CloseRound, EndTurn, Finish, FoughtForLife, Hauled

_MOST_ROUNDS, _MOST_HAPPENINGS, _MOST_EVENT_WORK = 100, 3000, 1000
"""One `onward`, or one press of Space, goes no further, so that it answers at once on any wall."""


def _next_command(line: Line, who: int | None = None) -> Command:
    called = number_is_next(line) and not line.words[0].text.startswith("_")
    return sensible_command(line.table, line.selected if who is None else who, called)


class RollTheRest(Command, frozen=True, tag="RollTheRest"):
    """Every turn of the side whose turn it is, as far as the next decision. With none left, the round closes."""

    def perform(self, table: Table) -> None:
        driver, ending = Driver(table, REST_OF_THE_ROUND), table.state.ending
        first = command = driver.next_command()
        if _side_of(table, first) != "party" and not isinstance(first, Finish) and _end_turns_in_the_fight(table):
            return
        with suppress(Undecided):
            while _side_of(table, command) == _side_of(table, first):
                driver.take(command)
                if (
                    isinstance(command, CloseRound)
                    or table.state.ending != ending
                    or table.event_work > _MOST_EVENT_WORK
                ):
                    return
                command = driver.next_command()


def _end_turns_in_the_fight(table: Table) -> bool:
    """Theirs are all that is left of the party's round. Returns whether there were any."""
    ended = False
    while (who := table.active) is not None and table.is_in_the_fight(table[who]):
        carry_out(table, EndTurn(who))
        ended = True
    return ended


def _side_of(table: Table, command: Command) -> str:
    return "nobody" if not isinstance(command, Action) else "foes" if table[command.actor(table)].foe else "party"


class Moment(NamedTuple):
    """A moment between two moves."""

    happenings: int
    round: int
    creatures: Sequence[Creature]

    @classmethod
    def of(cls, table: Table) -> "Moment":
        return cls(len(table.happenings), table.round, list(table.creatures.values()))


class Onward(Command, frozen=True, tag="Onward"):
    """Everybody plays, round after round, until something happens or the GM has something to decide."""

    def perform(self, table: Table) -> None:
        driver = Driver(table, ONWARD)
        driver.tried = True  # Somebody may have, earlier in the round.
        start = round_began = quiet_until = Moment.of(table)
        while not has_gone_far_enough(table, start):
            try:
                command = driver.next_command()
                if isinstance(command, CloseRound) and not (driver.tried or _will_change(table)):
                    table.record(Said("Nobody can get any further.", "notice"))
                    break
                driver.take(command)
            except Undecided as reason:
                table.record(Said(str(reason), "notice", secret=True))  # It may tell of a target that is withheld.
                break
            except DecisionNeeded:
                sum_up(table, start, round_began, quiet_until)
                raise
            if (
                any(map(matters, table.happenings[quiet_until.happenings :]))
                or table.over
                or (isinstance(command, CloseRound) and table.fighting)
                or table.event_work > _MOST_EVENT_WORK
            ):
                break
            quiet_until = Moment.of(table)
            round_began = quiet_until if table.round > round_began.round else round_began
        sum_up(table, start, round_began, quiet_until)
        passed_over = [foe for foe in hidden_with_no_cue(table) if foe.id in driver.known]
        if passed_over and table.round > start.round and not table.finished:
            table.record(Said(still_hidden(passed_over), "notice", secret=True))


class Summed(Happening, frozen=True):
    """Quiet play, told in a few sentences."""

    happenings: Sequence[Happening]
    first_round: int
    before: Sequence[Creature]
    after: Sequence[Creature]

    def tell(self, voice: Voice) -> Entry:
        entries = told(self.happenings, voice, self.first_round)
        rounds = sum(entry.kind == "round" for entry in entries)
        moved = (now for was, now in zip(self.before, self.after, strict=True) if now.height != was.height)
        places = grouped((one for one in moved if not one.hidden), lambda one: voice.wall.spot(one.height))
        moves = [
            f"{listed(map(voice.name, there))} {'gets' if len(there) == 1 else 'get'} to {place}"
            for place, there in places.items()
        ]
        if len(moves) > 6:
            moves[5:] = ["the others move on too"]
        sentence = f"{'; '.join(moves)}." if moves else "Nobody gets any further."
        if rounds:
            sentence = f"{counted(rounds, 'round')} {'passes' if rounds == 1 else 'pass'}. {sentence}"
        if hazards := dict.fromkeys(
            entry.headline for entry in entries if entry.kind in ("hazard", "event") and entry.headline
        ):
            sentence += f" On the way: {listed(hazards)}."
        facts = tuple(fact for entry in entries for fact in entry.facts)
        return Entry("summary", sentence, tuple(entry.text for entry in entries), facts=facts)


def has_gone_far_enough(table: Table, start: Moment) -> bool:
    is_long = table.round - start.round >= _MOST_ROUNDS or len(table.happenings) >= _MOST_HAPPENINGS
    return table.over or is_long or table.event_work > _MOST_EVENT_WORK


def sum_up(table: Table, start: Moment, round_began: Moment, quiet_until: Moment) -> None:
    """The round under way is told apart, or its moves would be read as those of the rounds that have passed."""
    for first, last in ((round_began, quiet_until), (start, round_began)):
        quiet = table.happenings[first.happenings : last.happenings]
        if sum(not happening.is_secret for happening in quiet) > 3:
            opened = [happening for happening in quiet if isinstance(happening, RoundOpened)]
            notices = {one.text: one for one in quiet if isinstance(one, Said) and one.kind == "notice"}.values()
            summary = Summed(quiet, first.round, first.creatures, last.creatures)
            table.happenings[first.happenings : last.happenings] = [summary, *notices, *opened[-1:]]


def _will_change(table: Table) -> bool:
    """A clock runs, a fight goes on, somebody is dying, or a condition that holds somebody will run out."""
    known, left = table.rules.conditions, [one for one in table.climbers if not one.down]
    held = (one for one in left if table.cannot_travel(one) or (known and known.actions_lost(one)))
    return (
        any(not clock.hidden for clock in running_clocks(table))
        or table.fighting
        or any(map(table.is_dying, table.climbers))
        or any(condition.rounds for one in held for condition in one.conditions)
        or bool(known and any(map(known.fading, left)))
    )


def matters(happening: Happening) -> bool:
    if isinstance(happening, Climbed | Hauled):
        return happening.arrived
    if isinstance(happening, Ticked):
        return happening.clock.is_full and not happening.clock.hidden
    if isinstance(happening, Hurt):
        return happening.amount > 0 and not happening.creature.foe
    return isinstance(happening, Aloud | Appeared | BecameExhausted | Died | FoughtForLife | Rerolled) or (
        isinstance(happening, Fell | Caught) and not happening.creature.foe
    )


verb(
    "next",
    (replace(ANYBODY, otherwise="whoever is up", is_next=lambda line: line.has_name),),
    _next_command,
    "The obvious next step, and no more",
    rank=0,
    has_rolls=True,
)
verb("auto", (), RollTheRest, "Roll the rest of the party's round, or of the foes'", rank=1, has_rolls=True)
verb("onward", (), Onward, "Play on until something happens", rank=2)
