"""A saved climb: one SQLite database holding every step's state, and the log in words.

Outcomes are stored, not replayed, so a save opens the same after the rules change.
"""

import sqlite3
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, msgpack

from topout.storage import changes, database
from topout.storage.database import explaining_errors
from topout.storage.files import is_database, journal_of, refusals_about, refuse_taken, whole_file
from topout.storage.records import (
    Attempt,
    Branch,
    ClimbRow,
    EntryRow,
    SavedStep,
    StepRow,
    decode_attempt,
    decode_entry,
    decode_state,
)
from topout_rules import DANGERS, Creature, Entry, Party, Refusal, State, Step, party_leaving, stored


class LogFilter(Struct, frozen=True):
    dangers: bool = False
    climber: int | None = None
    """A climber's id."""

    @property
    def sql(self) -> str:
        if self.climber is not None:
            return f"instr(who, ' {self.climber:d} ')"
        return f"kind IN {DANGERS}" if self.dangers else "1"


EVERYTHING = LogFilter()
_PackedWall = tuple[bytes, list[StepRow], list[EntryRow]]


class Save:
    """Steps and entries are those of the line of play being followed, with the ones that can be redone."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    @classmethod
    def new(cls, opening: Step, after: "Save | None" = None) -> "Save":
        """A climb at its first step, in memory. It keeps the wall that it comes `after`, and those before."""
        save = cls(database.new_database(basis := stored.encode_state(opening.state)))
        save.change(changes.add_step(SavedStep(0, "", opening.state, opening.log, len(opening.log)), None, basis))
        if after:
            save.change(partial(changes.keep_earlier_walls, walls=[*after._packed_earlier_walls(), after._packed()]))
        return save

    @classmethod
    def open(cls, path: Path) -> "Save":
        """For reading only, in whichever format the file has."""
        with refusals_about(path), explaining_errors():
            path.stat()  # The system says best why a file is out of reach.
            if not path.is_file():
                raise Refusal("this is not a Topout save.")
            save = cls(database.connect(path))
            try:
                save._db.execute("PRAGMA query_only = ON")
                database.verify(save._db, path)
                save.current()
            except BaseException:
                save.close()
                raise
        return save

    @classmethod
    def snapshot(cls, path: Path) -> "Save":
        """A copy in memory, so that a long read never holds up the GM."""
        with closing(cls.open(path)) as save, refusals_about(path):
            save._rows("PRAGMA cache_size = 8")  # Each page is read once.
            return save.copy()

    @staticmethod
    def looks_like(path: Path) -> bool:
        """Whether a file is a database at all, rather than a scene."""
        with refusals_about(path):
            if not path.is_file():
                raise Refusal("there is no such file.")
            return is_database(path)

    def close(self) -> None:
        self._db.close()

    def copy(self) -> "Save":
        """In memory, and in the same format."""
        copy = database.in_memory()
        with explaining_errors(), self._db:
            # A backup waits for a lock without limit, so take it first with a query, which does not.
            self._db.executescript("BEGIN; SELECT * FROM climb;")
            self._db.backup(copy)
        return Save(copy)

    @explaining_errors()
    def check_whole(self) -> None:
        """Look for damage anywhere, before more steps are trusted to this save."""
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise sqlite3.DatabaseError
        self.pending()

    def write_to(self, path: Path) -> bytes | None:
        """Make a new file, and return its stamp."""
        refuse_taken(journal_of(path))
        with whole_file(path) as scratch, explaining_errors(), closing(database.connect(scratch)) as target:
            # The scratch file needs no journal, and is synced once it is whole.
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            self._db.backup(target)
            with target:
                return database.restamp(target)

    def change(self, change: changes.Write) -> None:
        with explaining_errors(), self._db:
            change(self._db)

    def current(self) -> SavedStep:
        return self.step(self._climb.current_step)

    @explaining_errors()
    def step(self, number: int) -> SavedStep:
        row = self._step_row(number)
        entries = tuple(self.log(row.log_end, row.log_start))
        return SavedStep(number, row.command, decode_state(row, self.basis), entries, row.log_end)

    @explaining_errors()
    def evening(self) -> list["Save"]:
        """Each wall that the party climbed before this one, in memory and as they left it, and then this one."""
        walls = []
        for packed in self._packed_earlier_walls():
            basis, steps, entries = msgpack.decode(zlib.decompress(packed), type=_PackedWall)
            walls.append(Save(database.new_database(basis)))
            walls[-1].change(partial(changes.add_rows, steps=steps, entries=entries))
        return [*walls, self]

    def _packed(self) -> bytes:
        """The rows of the steps so far, without any that were undone."""
        now = self.current()
        steps = self._rows("SELECT * FROM step WHERE number <= ? ORDER BY number", now.number)
        entries = self._rows("SELECT * FROM entry WHERE number <= ?", now.log_end)
        return zlib.compress(msgpack.encode((self.basis, steps, entries)))

    def _packed_earlier_walls(self) -> list[bytes]:
        has_any = self._rows("SELECT 1 FROM sqlite_master WHERE name = 'earlier_wall'")
        return [rows for (rows,) in self._rows("SELECT rows FROM earlier_wall ORDER BY number")] if has_any else []

    def party(self) -> Party:
        """The climbers as they would leave this wall now."""
        now = self.current()

        def as_they_joined(who: int) -> Creature:
            first = bisect_right(range(now.number), who, key=lambda number: self.step(number).state.climbers_made)
            return next(climber for climber in self.step(first).state.climbers if climber.id == who)

        return party_leaving(now.state, (as_they_joined(climber.id) for climber in now.state.climbers))

    @explaining_errors()
    def attempt(self, number: int) -> Attempt | None:
        """What made a step from the one before. None for the opening, and for a step of format 1."""
        return decode_attempt(self._step_row(number).attempt)

    @explaining_errors()
    def pending(self) -> Attempt | None:
        """The unfinished step that is waiting for an answer."""
        return decode_attempt(self._climb.pending)

    def branches(self) -> list[Branch]:
        """The lines of play that were left, the latest first."""
        if self._rows("PRAGMA user_version")[0][0] == 1:
            return []
        query = (
            "SELECT l.branch, last_step, round FROM left_branch l "
            "CROSS JOIN aside_step s ON s.branch = l.branch AND s.number = last_step ORDER BY place DESC"
        )
        return [Branch(*row) for row in self._rows(query)]

    @explaining_errors()
    def end_of(self, branch: Branch) -> State:
        """Refuse one whose last step cannot be read: the save would no longer open once it was restored."""
        query = "SELECT * FROM aside_step WHERE branch = ? AND number = ?"
        *row, _parent_branch = self._db.execute(query, (branch.id, branch.last_step)).fetchone()
        return decode_state(StepRow(*row), self.basis)

    def log(self, end: int, start: int = 0) -> list[Entry]:
        return list(self._entries("number > ? AND number <= ? ORDER BY number", start, end).values())

    def log_by_step(self, last_step: int) -> list[list[Entry]]:
        steps = self._rows("SELECT log_start, log_end FROM step WHERE number <= ? ORDER BY number", last_step)
        log = self.log(steps[-1][1])
        return [log[start:end] for start, end in steps]

    def log_before(self, end: int, count: int, only: LogFilter = EVERYTHING) -> dict[int, Entry]:
        """Up to `count` entries by number, from `end` backwards."""
        return self._entries(f"number <= ? AND {only.sql} ORDER BY number DESC LIMIT ?", end, count)

    def log_backwards(self, end: int, only: LogFilter = EVERYTHING) -> Iterator[tuple[int, Entry]]:
        while entries := self.log_before(end, 64, only):
            yield from entries.items()
            end = min(entries) - 1

    def log_after(self, start: int, count: int, only: LogFilter = EVERYTHING) -> dict[int, Entry]:
        return self._entries(f"number > ? AND {only.sql} ORDER BY number LIMIT ?", start, count)

    @property
    def last_step(self) -> int:
        """Beyond the current one, if there are steps to redo."""
        return int(self._rows("SELECT max(number) FROM step")[0][0])

    def round_starts(self) -> list[int]:
        return [number for (number,) in self._rows("SELECT min(number) FROM step GROUP BY round ORDER BY round")]

    def falls(self) -> list[int]:
        query = (
            "SELECT DISTINCT step.number FROM step CROSS JOIN entry "
            "ON entry.number > log_start AND entry.number <= log_end WHERE kind = 'fall' ORDER BY 1"
        )
        return [number for (number,) in self._rows(query)]

    def steps_with_public_entries(self) -> set[int]:
        steps = enumerate(self.log_by_step(self.last_step))
        return {number for number, entries in steps if not all(entry.secret for entry in entries)}

    @property
    def stamp(self) -> bytes | None:
        """Random, and new at each write to a file, so that no two versions of a climb share one."""
        return self._climb.stamp

    @property
    def basis(self) -> bytes:
        return self._climb.basis

    @property
    @explaining_errors()
    def _climb(self) -> ClimbRow:
        return ClimbRow(*self._db.execute("SELECT * FROM climb").fetchone())

    def _step_row(self, number: int) -> StepRow:
        return StepRow(*self._db.execute("SELECT * FROM step WHERE number = ?", (number,)).fetchone())

    @explaining_errors()
    def _entries(self, clause: str, *values: int) -> dict[int, Entry]:
        rows = (EntryRow(*row) for row in self._rows(f"SELECT * FROM entry WHERE {clause}", *values))
        return {row.number: decode_entry(row) for row in rows}

    @explaining_errors()
    def _rows(self, query: str, *values: int) -> list[Any]:
        return self._db.execute(query, values).fetchall()
