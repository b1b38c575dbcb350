"""Text to be read aloud, and the scene's ending."""

from topout_rules import limits
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Aloud, Said
from topout_rules.core.table import Command, Table
from topout_rules.fields import readers
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
from topout_rules.language.words import verbatim


class Say(Command, frozen=True, tag="Say"):
    text: str

    def perform(self, table: Table) -> None:
        table.record(Aloud(self.text))


class Finish(Command, frozen=True, tag="Finish"):
    ending: str | None
    """None takes an ending back."""

    def perform(self, table: Table) -> None:
        if self.ending == table.state.ending:
            return
        table.state = replace(table.state, ending=self.ending)
        table.record(Said(self.ending, "ending", headline=self.ending) if self.ending else Said("The scene goes on."))


@verb("say TEXT", "Give the table something to be read aloud", 74)
def read_say(line: Line) -> Command:
    return Say(_text(line))


@verb("finish TEXT|none", "End the scene with these words, or take an ending back", 75)
def read_finish(line: Line) -> Command:
    return Finish(None if (text := _text(line)) == "none" else text)


def _text(line: Line) -> str:
    if not (text := readers.text(limits.TEXT)(verbatim(line.as_typed()))):
        raise line.misuse("The text is missing.")
    return text
