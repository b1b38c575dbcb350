"""Several creatures join a climb, or are brought up to date, as one step."""

from topout_rules.core.table import Command, Table
from topout_rules.play.roster import AddClimber, AddFoe, Edit


class Arrivals(Command, frozen=True, tag="Arrivals"):
    is_edit = True

    steps: tuple[AddClimber | AddFoe | Edit, ...]

    def perform(self, table: Table) -> None:
        for step in self.steps:
            step.perform(table)
