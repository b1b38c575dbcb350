"""Many steps of sensible play as one: the rest of the round, or on to the next thing that matters."""

from collections.abc import Sequence
from typing import NamedTuple

from topout_rules.autoplay.sensible import decision_needed, help_from_the_goal, sensible_step, step_for, why_stuck
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import BecameExhausted, Happening, Rerolled, RoundOpened, Said, Voice
from topout_rules.core.log import Entry
from topout_rules.core.narration import told
from topout_rules.core.questions import DecisionNeeded
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import require
from topout_rules.engine.fall_happenings import Caught, Fell, Hurt
from topout_rules.engine.settling import carry_out
from topout_rules.engine.sightings import Appeared, lurking
from topout_rules.play.attacks import Attack, provoked
from topout_rules.play.ropework import Hauled
from topout_rules.play.rounds import CloseRound
from topout_rules.play.turn import Climb, Climbed, EndTurn
from topout_rules.words import counted, listed

_MOST_ROUNDS, _MOST_HAPPENINGS = 100, 3000
"""One `onward` goes no further, so that it answers at once on any wall."""


class RollTheRest(Command, frozen=True, tag="RollTheRest"):
    """Every turn of the side whose turn it is, as far as the next decision. With none left, the round closes."""

    def perform(self, table: Table) -> None:
        table.roller.begin_one_of_many()
        who = table.active
        if who is None and not help_from_the_goal(table):
            carry_out(table, CloseRound())
            return
        foes_side, first = who is not None and table[who].foe is not None, True
        while who is not None and (table[who].foe is not None) == foes_side:
            step = step_for(table, table[who])
            if decision := decision_needed(table, table[who], step):
                require(decision if first else None)
                return
            table.roller.begin_one_of_many()
            carry_out(table, step)
            who, first = table.active, False
        while table.active is None and not foes_side and (help_ := help_from_the_goal(table)):
            table.roller.begin_one_of_many()
            carry_out(table, help_)


class Onward(Command, frozen=True, tag="Onward"):
    """Everybody plays, round after round, until something happens or the GM has something to decide."""

    def perform(self, table: Table) -> None:
        if not table.finished:
            _Onward(table).run()


class Summed(Happening, frozen=True):
    """Quiet play, told in a few sentences."""

    happenings: Sequence[Happening]
    first_round: int
    before: Sequence[Creature]
    after: Sequence[Creature]

    def tell(self, voice: Voice) -> Entry:
        entries = told(self.happenings, voice, self.first_round)
        rounds = sum(entry.kind == "round" for entry in entries)
        places: dict[str, list[str]] = {}
        for before, after in zip(self.before, self.after, strict=True):
            if after.height != before.height and not after.hidden:
                places.setdefault(voice.wall.spot(after.height), []).append(voice.name(after))
        moves = [
            f"{listed(names)} {'gets' if len(names) == 1 else 'get'} to {place}" for place, names in places.items()
        ]
        if len(moves) > 6:
            moves[5:] = ["the others move on too"]
        sentence = f"{'; '.join(moves)}." if moves else "Nobody gets any further."
        if rounds:
            sentence = f"{counted(rounds, 'round')} {'passes' if rounds == 1 else 'pass'}. {sentence}"
        if hazards := dict.fromkeys(entry.headline for entry in entries if entry.kind == "hazard"):
            sentence += f" On the way: {listed(hazards)}."
        facts = tuple(fact for entry in entries for fact in entry.facts)
        return Entry("summary", sentence, tuple(entry.text for entry in entries), facts=facts)


class _Point(NamedTuple):
    """A moment between two moves."""

    happenings: int
    round: int
    creatures: Sequence[Creature]


class _Onward:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.start = self.round_began = self.quiet_until = self._now()
        # The GM has seen who is stuck and who lies in wait, and has chosen to go on.
        stuck = (c for c in table.climbers if why_stuck(table, replace(c, spent=0, turn_over=False)))
        self.known = {creature.id for creature in (*stuck, *lurking(table))}

    def run(self) -> None:
        table, tried = self.table, True
        while table.round - self.start.round < _MOST_ROUNDS and len(table.happenings) < _MOST_HAPPENINGS:
            step = self._with_counterattack(sensible_step(table))
            stop = self._decision(step)
            if isinstance(step, CloseRound) and not tried:
                stop = Said("Nobody can get any further.", "notice")
            if stop:
                table.record(stop)
                break
            tried = not isinstance(step, CloseRound) and (tried or not isinstance(step, EndTurn | Attack))
            table.roller.begin_one_of_many()
            try:
                carry_out(table, step)
            except DecisionNeeded:
                self._sum_up()
                raise
            if any(map(_matters, table.happenings[self.quiet_until.happenings :])):
                break
            self.quiet_until = self._now()
            if table.round > self.round_began.round:
                self.round_began = self.quiet_until
        self._sum_up()
        passed_over = [foe.name for foe in self._waiting_for_the_gm() if foe.id in self.known]
        if passed_over and table.round > self.start.round and not table.finished:
            table.record(_reminder(passed_over))

    def _now(self) -> _Point:
        return _Point(len(self.table.happenings), self.table.round, list(self.table.creatures.values()))

    def _with_counterattack(self, step: Command) -> Command:
        if isinstance(step, Climb):
            for foe in provoked(self.table, self.table[step.who]):
                if not foe.hidden:
                    return Attack(foe.id, step.who, counter=True)
        return step

    def _decision(self, step: Command) -> Said | None:
        """What the GM should decide before this step, if anything new."""
        table = self.table
        if isinstance(step, EndTurn) and step.who not in self.known:
            return Said(step.reason, "notice", secret=True)  # It may tell of a target that is withheld.
        hidden = []
        if isinstance(step, CloseRound):
            hidden = self._waiting_for_the_gm()
        elif isinstance(step, Climb):
            hidden = provoked(table, table[step.who])
        if names := [foe.name for foe in hidden if foe.id not in self.known]:
            return _reminder(names)
        return None

    def _waiting_for_the_gm(self) -> list[Creature]:
        """The hidden foes that could act, and have no cue to bring them out."""
        return [foe for foe in lurking(self.table) if not foe_part(foe).appears]

    def _sum_up(self) -> None:
        """The round under way is told apart, or its moves would be read as those of the rounds that have passed."""
        happenings = self.table.happenings
        for first, last in ((self.round_began, self.quiet_until), (self.start, self.round_began)):
            quiet = happenings[first.happenings : last.happenings]
            if sum(not any(creature.hidden for creature in happening.concerns) for happening in quiet) > 3:
                opened = [happening for happening in quiet if isinstance(happening, RoundOpened)]
                summary = Summed(quiet, first.round, first.creatures, last.creatures)
                happenings[first.happenings : last.happenings] = [summary, *opened[-1:]]


def _reminder(names: list[str]) -> Said:
    return Said(f"Still hidden, {listed(names)} could act now.", "notice", secret=True)


def _matters(happening: Happening) -> bool:
    if isinstance(happening, Climbed | Hauled):
        return happening.arrived
    if isinstance(happening, Hurt):
        return happening.amount > 0 and not happening.creature.foe
    return isinstance(happening, Appeared | BecameExhausted | Rerolled) or (
        isinstance(happening, Fell | Caught) and not happening.creature.foe
    )
