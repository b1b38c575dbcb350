"""What an event's line names and sets, and where in the line, so that an editor can reword it or follow a new name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.fields import Field
from topout_rules.core.table import Table
from topout_rules.language.event_lines import WHO, parse_event_line
from topout_rules.language.words import first_words, quote, split
from topout_rules.names import fold, matches
from topout_rules.refusal import Refusal
from topout_rules.scene.review import OnlyPlayCanTell, TrialLine

Named = Literal["creature", "section", "way", "clock", "hazard"]
_FOUND_BY_NAME: tuple[Named, ...] = ("way", "clock", "hazard")
_KEYWORDS = {*"all and by catch climber clock float foe house none on party scene section to way".split()}  # noqa: SIM905


class Mention(Struct, frozen=True):
    kind: Named
    name: str
    """In full, as the scene has it, or "@who". For a section it is its number."""
    typed: str
    start: int
    end: int
    """Its place among the line's words, of which the verb is the first."""


class Reading(Struct):
    source: str
    mentions: list[Mention] = []
    settings: list[tuple[Field, str]] = []
    """What it sets, with each value as it was typed."""
    is_refused: bool = False
    """Then it holds only what was read before the fault."""

    def after(self, count: int) -> str:
        """The line as it was typed, less so many words."""
        return first_words(self.source, count)[1]

    def reworded(self, new_word: Callable[[Mention], str | None]) -> str:
        """A mention for which there is no new word stays as it is, like the rest of the line."""
        line = self.source
        for mention in reversed(self.mentions):
            if (word := new_word(mention)) is not None:
                head = line[: len(line) - len(first_words(line, mention.start)[1])]
                line = f"{head}{word} {first_words(line, mention.end)[1]}".rstrip()
        return line


def as_a_word(name: str) -> str:
    """In quotes only if it needs them, and then in those that TOML need not escape."""
    if WHO.fullmatch(name) or (name.isalpha() and fold(name) not in _KEYWORDS):
        return name
    return quote(name) if "'" in name else f"'{name}'"


def reading_of(table: Table, source: str) -> Reading:
    """`table` is the scene's `trial_table`."""
    reading = Reading(source)
    try:
        parse_event_line(table, source, table.climber_ids[0], partial(_NotingLine, reading))
    except (Refusal, OnlyPlayCanTell) as stop:
        reading.is_refused = isinstance(stop, Refusal)
    return reading


class _NotingLine(TrialLine):
    def __init__(self, reading: Reading, *arguments: Any) -> None:
        super().__init__([], *arguments)
        self.reading = reading
        self._gathered: dict[int, int] = {}
        """How many more words each name of several took up, by the number that come after it."""

    def gather(self, names: Sequence[str]) -> None:
        before = len(self.words)
        super().gather(names)
        if before > len(self.words):
            self._gathered[len(self.words) - 1] = before - len(self.words)

    def _last_taken(self) -> tuple[str, int, int]:
        words = split(self.reading.source)
        end = len(words) - len(self.words)
        start = end - 1 - self._gathered.get(len(self.words), 0)
        return " ".join(word.text for word in words[start:end]).removesuffix(","), start, end

    def _note_creature(self, who: int, typed: str, start: int, end: int) -> None:
        name = dict(self.table.state.as_written.creatures).get(who, self.table[who].name)
        self.reading.mentions.append(Mention("creature", "@who" if WHO.fullmatch(typed) else name, typed, start, end))

    def _one_of(self, creatures: Sequence[Creature], noun: str) -> int:
        who = super()._one_of(creatures, noun)
        self._note_creature(who, *self._last_taken())
        return who

    def actor_and_text(self) -> tuple[int, str]:
        who, text = super().actor_and_text()
        if self.source.endswith(text) and (words := split(self.source[: len(self.source) - len(text)])):
            self._note_creature(who, " ".join(word.text for word in words), 1, 1 + len(words))
        return who, text

    def named(self, names: Sequence[str], noun: str) -> int:
        index = super().named(names, noun)
        if kind := next((kind for kind in _FOUND_BY_NAME if kind == noun), None):
            typed, start, end = self._last_taken()
            name = names[index] if matches(typed, [names[index]]) else typed  # Another line may have renamed it.
            self.reading.mentions.append(Mention(kind, name, typed, start, end))
        return index

    def section(self) -> int:
        index, written = super().section(), [now for _, now in self.table.state.as_written.sections]
        if index in written:
            self.reading.mentions.append(Mention("section", str(written.index(index) + 1), *self._last_taken()))
        return index

    def change(self, field: Field, typed: object, thing: object) -> Any:
        if all(field.key != known.key for known, _ in self.reading.settings):  # A way is read once for each section.
            self.reading.settings.append((field, "yes" if typed is True else str(typed)))
        return super().change(field, typed, thing)
