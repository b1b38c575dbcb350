"""What an event's line names, and where in the line, so that an editor can reword it or follow a new name."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.fields import Kind
from topout_rules.core.table import Table
from topout_rules.fields import readers
from topout_rules.language.arguments import Named
from topout_rules.language.event_lines import WHO, parse_event_line
from topout_rules.language.line import Typed
from topout_rules.language.words import Word, quote, split, verb_of
from topout_rules.names import fold, matches
from topout_rules.refusal import Refusal
from topout_rules.scene.review import TrialLine

_FOUND_BY_NAME: tuple[Named, ...] = ("way", "clock", "hazard")
_KEYWORDS = {*"all and by catch climber clock float foe free house none on party scene section to way".split()}  # noqa: SIM905
_WHOLE_LINE = slice(0, None)


class Mention(Struct, frozen=True):
    kind: Named
    name: str
    """In full, as the scene has it, or "@who". For a section it is its number."""
    typed: str
    word: Word


class Reading(TrialLine):
    """A line once it has been read. If it `is_refused`, it holds only what came before the fault."""

    def __init__(self, table: Table, line: str) -> None:
        """`table` is the scene's `trial_table`."""
        super().__init__([], table, verb_of(line)[1], "", table.climber_ids[0])
        self.start, self.is_refused = line.strip().removesuffix(self.source), True
        self.mentions: list[Mention] = []
        with suppress(Refusal):
            parse_event_line(table, line, self.selected, lambda *_: self)
            self.is_refused = False

    def typed(self, word: Word) -> str:
        """As the line has it, before any name was looked up."""
        return " ".join(one.text for one in split(self.source[word.start : word.end]))

    def mentioned(self, span: slice) -> list[Mention]:
        return [one for one in self.mentions if one.word.start in range(len(self.source))[span]]

    def reworded(self, new_word: Callable[[Mention], str | None], span: slice = _WHOLE_LINE) -> str:
        """The part after the verb. A mention for which there is no new word stays as it is, like all the rest."""
        text = self.source[: span.stop]
        for mention in reversed(self.mentioned(span)):
            if (word := new_word(mention)) is not None:
                text = text[: mention.word.start] + word + text[mention.word.end :]
        return text[span.start :].strip()

    def _note(self, kind: Named, name: str, word: Word) -> None:
        typed = self.typed(word).removesuffix(",")
        self.mentions.append(Mention(kind, "@who" if WHO.fullmatch(typed) else name, typed, word))

    def _one_of(self, creatures: Sequence[Creature], noun: str) -> int:
        who = super()._one_of(creatures, noun)
        self._note("creature", dict(self.table.state.as_written.creatures).get(who, self.table[who].name), self.last)
        return who

    def named(self, names: Sequence[str], noun: str) -> int:
        index = super().named(names, noun)
        if kind := next((kind for kind in _FOUND_BY_NAME if kind == noun), None):
            typed = self.typed(self.last)  # Another line may have renamed it.
            self._note(kind, names[index] if matches(typed, [names[index]]) else typed, self.last)
        return index

    def section(self) -> int:
        index, written = super().section(), [now for _, now in self.table.state.as_written.sections]
        if index in written:
            self._note("section", str(written.index(index) + 1), self.last)
        return index

    def settings(self, kind: Kind) -> Typed:
        pairs, ways = super().settings(kind), [was for was, _ in self.table.state.as_written.ways]
        for key, word in pairs:
            if key == "way" and readers.word(word.text) not in readers.NOTHING and (found := matches(word.text, ways)):
                self._note("way", ways[found[0]], word)
        return pairs


def as_a_word(name: str) -> str:
    """In quotes only if it needs them, and then in those that TOML need not escape."""
    if WHO.fullmatch(name) or (name.isalpha() and fold(name) not in _KEYWORDS):
        return name
    return quote(name) if "'" in name else f"'{name}'"
