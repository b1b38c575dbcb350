"""The turn of somebody who is dying, and a friend's first aid."""

from topout_rules.core import Check, DidAside, EntryKind, Refusal, Result, RuleSet, Table, outcome_odds, replace
from topout_rules.engine import Odds, SoloAction, on_a_save, shared, state_in_words, tell_fate


class FoughtForLife(DidAside, frozen=True, gc=False):
    """Playing on stops at one of these."""


class ForTheDying(SoloAction, frozen=True):
    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return rules.dying is not None

    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        if table.is_dying(climber):
            return None
        return Refusal(f"{climber.name} is {'dead' if climber.dead else 'not dying'}.")


@shared(
    "deathsave",
    "Make the roll of somebody who is dying",
    search_words="death save recovery check dying",
    rank=8,
    letter="D",
)
class RollForLife(ForTheDying, frozen=True, tag="RollForLife"):
    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        has_rolled = Refusal(f"{climber.name} has had their turn in this round.")
        return super().why_not(table) or (None if table.has_turn(climber) else has_rolled)

    def check(self, table: Table) -> Check:
        return table.rules.require_dying().check(table[self.who], on_a_save(table[self.who]))

    def play(self, table: Table) -> None:
        dying = table.rules.require_dying()
        table.take_turn(table[self.who])
        result = table.attempt(self.who, self.check(table), dying.roll_name, by_degrees=True)
        before = table[self.who]
        table.creatures[self.who] = after = dying.after_roll(before, result.outcome)
        words = "" if after.dead else state_in_words(table, after) if after.down else "comes round with 1 HP"
        passed, headline = result.outcome.grade, "" if table.is_dying(after) else words
        phrase = f"{'passes' if passed else 'fails'} a {dying.roll_name}{words and f', and {words}'}"
        kind: EntryKind = "rest" if passed or headline else "harm"
        table.record(FoughtForLife(after, phrase, kind, result=result, headline=headline))
        if after.dead:
            tell_fate(table, before)
        if after.down:  # The roll opens the turn, so one who comes round has all of it.
            table.end_turn(self.who)

    def chance_of_death(self, table: Table) -> float:
        after_roll, climber = table.rules.require_dying().after_roll, table[self.who]
        return sum(
            odds for outcome, odds in outcome_odds(self.check(table)).items() if after_roll(climber, outcome).dead
        )

    def odds(self, table: Table) -> Odds:
        return replace(Odds.of(self.check(table)), death=self.chance_of_death(table))

    def label(self, table: Table) -> tuple[str, str]:
        return table.rules.require_dying().roll_name.capitalize(), ""

    def price(self, table: Table) -> str:
        return "their turn"

    def intention(self, table: Table) -> str:
        return table.rules.require_dying().roll_name


@shared(
    "stabilise",
    "Stop somebody dying",
    is_edit=True,
    has_rolls=False,
    title="Be stabilised",
    search_words="stabilize first aid medicine spare the dying hero point",
    rank=51,
    letter="S",
)
class Stabilise(ForTheDying, frozen=True, tag="Stabilise"):
    def resolve(self, table: Table, result: Result) -> None:
        before = table[self.who]
        table.creatures[self.who] = table.rules.require_dying().stabilised(before)
        tell_fate(table, before)
