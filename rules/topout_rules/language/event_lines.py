"""A line of an event's `do`. Its names and section numbers are the scene file's, whatever has changed since."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from topout_rules.core import AsWritten, Command, Refusal, Table, fold, matches, replace, shown
from topout_rules.language.line import Line, Word, split, verb_of
from topout_rules.language.verbs import APP_VERBS, HISTORY_VERBS, parse

WHO = re.compile(r"@who\b", re.IGNORECASE)
mentions_who = WHO.search
NOT_IN_EVENTS = (*HISTORY_VERBS, "onward", "try", *APP_VERBS)


class EventLine(Line):
    """`selected` is the creature that @who stands for."""

    takes_rolls = False

    @property
    def as_written(self) -> AsWritten:
        return self.table.state.as_written

    @cached_property
    def words(self) -> list[Word]:
        self._present: list[Word] = []
        """The words that already hold a present name."""
        words = list(split(self.source, self.has_text))
        for place, word in enumerate(words if "@" in self.source else ()):
            if WHO.fullmatch(word.text.removesuffix(",")) and self.selected is not None:
                words[place] = word._replace(text=self.table[self.selected].name, quoted=True)
                self._present.append(words[place])
            elif WHO.search(word.text):
                words[place] = word._replace(text=self.with_names(word.text), quoted=True)
        return words

    def with_names(self, text: str) -> str:
        """As the players know them, since it may be read aloud."""
        if not WHO.search(text):
            return text
        if self.selected is None:
            raise Refusal('nobody sets this event off, so @who stands for nobody. Add a who, such as "everyone".')
        creature = self.table[self.selected]
        return WHO.sub(lambda _: (creature.foe and creature.foe.seen_as) or creature.name, text)

    def gather(self, names: Sequence[str]) -> None:
        if not self.words or any(self.words[0] is word for word in self._present):
            return
        former = {was: now for was, now in self._changed_names if now is None or now in names}
        super().gather([*names, *former])
        if not former:
            return
        taken = {fold(name) for was, now in former.items() if now for name in (was, now)}
        written = [*former, *(name for name in names if fold(name) not in taken)]
        found = matches(self.words[0].text, written)
        if len(found) == 1 and found[0] < len(former):
            if (now := former[written[found[0]]]) is None:
                raise Refusal(f"{written[found[0]]} is no longer in the scene.")
            self.words[0] = self.words[0]._replace(text=now, quoted=True)
            self._present.append(self.words[0])

    @cached_property
    def _changed_names(self) -> list[tuple[str, str | None]]:
        """Each as it was written, and as it is now, unless that thing is gone."""
        table, written = self.table, self.as_written
        clocks = {clock.id: clock.name for clock in table.state.clocks}
        pairs = [
            *((was, table[who].name if who in table.creatures else None) for who, was in written.creatures),
            *((was, clocks.get(place)) for place, was in enumerate(written.clocks)),
            *((was, None if index is None else table.wall.label(index)) for was, index in written.sections),
            *written.ways,
        ]
        return [(was, now) for was, now in pairs if was != now]

    def section(self) -> int:
        written, typed = self.as_written.sections, self.words[0].text if self.words else ""
        if not (re.fullmatch(r"[0-9]{1,4}", typed) and self.words[0].numeric and 0 < int(typed) <= len(written)):
            return super().section()
        label, index = written[int(self.take("The section")) - 1]
        if index is None:
            raise Refusal(f"{label} is no longer in the scene.")
        return index


class StuntLine(EventLine):
    """It is written in play, so it calls things what they are called now."""

    as_written = AsWritten()


def parse_event_line(table: Table, source: str, who: int | None, new_line: Callable[..., Line] = EventLine) -> Command:
    if (word := verb_of(source)[0]) in NOT_IN_EVENTS:
        raise Refusal(
            f"an event cannot {shown(word)}, and nor can a stunt. They take only commands that change the game."
        )
    if who is not None and who not in table.creatures:
        raise Refusal("They are no longer in the scene.")
    command, answers = parse(table, source, who, new_line)
    if answers:
        raise Refusal(f"a line takes no rolls, which are made in play. Take out {' '.join(map(str, answers[:5]))}.")
    named: dict[str, Any] = {"about": (who,)} if "about" in command.__struct_fields__ and WHO.search(source) else {}
    return replace(command, **named)
