"""What mypy must reject. Under --strict, it fails if any of these ignores is not needed."""

from topout_rules import Creature, Entry, RuleSet, Table
from topout_rules.core.frozen import replace
from topout_rules.core.log import Fact
from topout_rules.core.state import Event
from topout_rules.engine.causes import Cause, News, Occasions
from topout_rules.fields.catalogue import fields_of
from topout_rules.games.fifth_edition.rolls import FifthSheet
from topout_rules.games.fifth_edition.rules import FifthHouse


def misspell(table: Table, rules: RuleSet[FifthSheet, FifthHouse], climber: Creature[FifthSheet], entry: Entry) -> None:
    print(climber.sheet.athletcs)  # type: ignore[attr-defined]
    print(replace(climber.sheet, exhaustoin=1))  # type: ignore[call-arg]
    print(rules.house().fall_margn)  # type: ignore[attr-defined]
    print(table.house.one_rol)  # type: ignore[attr-defined]
    print(table[0].sheet.athletics)  # type: ignore[attr-defined]  # Shared code knows no game's stats.
    print(replace(table.state, ropes=None))  # type: ignore[call-arg]
    print(fields_of(table.rules, "climbr"))  # type: ignore[arg-type]
    print(Fact("fel", 0, ""))  # type: ignore[arg-type]
    print(entry.kind == "harmm")  # type: ignore[comparison-overlap]


class NeverComes(Cause, frozen=True):
    pass


class Dawn(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        return ()


def leave_causes_incomplete() -> None:
    print(NeverComes(kind="dawn", word="dawn", title="At dawn", phrase="at dawn"))  # type: ignore[abstract]
    print(Dawn(kind="dawn", word="dawn", phrase="at dawn"))  # type: ignore[call-arg]
