"""Several lines of the command language as one step."""

from topout_rules.core.table import Command, Table
from topout_rules.engine.settling import carry_out
from topout_rules.language.verbs import parse


class Script(Command, frozen=True, tag="Script"):
    """Each line is read once those before it have been carried out. None may hold a roll."""

    is_edit = True

    lines: tuple[str, ...]

    def perform(self, table: Table) -> None:
        for line in self.lines:
            carry_out(table, parse(table, line)[0])
