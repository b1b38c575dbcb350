"""Text to be read aloud, and the scene's ending."""

from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Aloud, Said
from topout_rules.core.table import Command, Table
from topout_rules.language.arguments import text_called
from topout_rules.language.verbs import verb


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


verb(
    "say",
    (text_called("text", "Everybody reads it, and it goes in the log. In an event, @who is whoever it catches."),),
    Say,
    "Give the table something to be read aloud",
    rank=74,
    title="Say something",
    words="say “{text}”",
)
verb(
    "finish",
    (
        replace(
            text_called("ending", 'Everybody reads it, and it goes in the recap. "none" takes an ending back.'),
            usage="TEXT|none",
        ),
    ),
    lambda line, ending: Finish(None if ending == "none" else ending),
    "End the scene with these words, or take an ending back",
    rank=75,
    title="Finish the scene",
    words="finish the scene: “{ending}”",
)
