"""Every way in which a save changes. Each is made twice: to the copy in memory, and to the file.

The SQL tables `step` and `entry` hold only the line of play being followed, so reading it never meets another.
Steps that leave that line move to `aside_step` and `aside_entry`. Each step keeps the number of the branch that it
was played on, and a step set aside also names its parent's.
"""

from collections.abc import Callable, Iterable, Sequence
from sqlite3 import Connection

from topout.storage.database import FORMAT
from topout.storage.records import Attempt, EntryRow, SavedStep, StepRow, encode_attempt, encode_entry, encode_state

Write = Callable[[Connection], object]

_STEPS_BACK_TO_THE_LINE = """
WITH RECURSIVE chain AS (
    SELECT branch, number, parent_branch, log_start, log_end FROM aside_step WHERE branch = ? AND number = ?
    UNION ALL
    SELECT a.branch, a.number, a.parent_branch, a.log_start, a.log_end
    FROM chain JOIN aside_step a ON a.branch = chain.parent_branch AND a.number = chain.number - 1)
SELECT branch, number, log_start, log_end FROM chain ORDER BY number
"""


_DELETE_FROM = (
    "DELETE FROM entry WHERE number > (SELECT log_start FROM step WHERE number = :first)",
    "DELETE FROM step WHERE number >= :first",
)


def add_step(step: SavedStep, attempt: Attempt | None, basis: bytes) -> Write:
    """Any steps that had been undone are set aside."""
    log_start = step.log_end - len(step.entries)
    entries = [encode_entry(number, entry) for number, entry in enumerate(step.entries, log_start + 1)]
    state, stored_attempt = encode_state(step.state, basis), encode_attempt(attempt) if attempt else None
    row = StepRow(step.number, step.typed, step.state.round, log_start, step.log_end, state, FORMAT, stored_attempt)

    def write(database: Connection) -> None:
        if database.execute("SELECT 1 FROM step WHERE number = ?", (row.number,)).fetchone():
            _set_aside_from(row.number)(database)
            query = "SELECT max(branch) + 1 FROM aside_step"
        else:
            query = "SELECT coalesce((SELECT branch FROM step ORDER BY number DESC LIMIT 1), 0)"
        (branch,) = database.execute(query).fetchone()
        add_rows(database, [row._replace(branch=branch)], entries)

    return write


def add_rows(database: Connection, steps: Sequence[StepRow], entries: Sequence[EntryRow]) -> None:
    """Play then stands at the last of these steps."""
    database.executemany("INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", steps)
    database.executemany("INSERT INTO entry VALUES (?, ?, ?, ?, ?)", entries)
    go_to(steps[-1].number)(database)


def keep_earlier_walls(database: Connection, walls: Iterable[bytes]) -> None:
    """Only the save of a climb that followed another has this SQL table."""
    database.execute("CREATE TABLE earlier_wall (number INTEGER PRIMARY KEY, rows BLOB NOT NULL)")
    database.executemany("INSERT INTO earlier_wall VALUES (NULL, ?)", ((wall,) for wall in walls))


def drop_from(number: int) -> Write:
    """For steps that should never have been stored. Any others are set aside, and not dropped."""
    return _statements(*_DELETE_FROM, "UPDATE climb SET current_step = :first - 1, pending = NULL", first=number)


def go_to(number: int) -> Write:
    return _statements("UPDATE climb SET current_step = :number, pending = NULL", number=number)


def set_state(step: SavedStep, basis: bytes) -> Write:
    """Of a step that is on the line of play already."""
    update = f"UPDATE step SET state = :state, format = {FORMAT} WHERE number = :number"
    return _statements(update, state=encode_state(step.state, basis), number=step.number)


def set_pending(attempt: Attempt | None) -> Write:
    return _statements("UPDATE climb SET pending = :attempt", attempt=encode_attempt(attempt) if attempt else None)


def restore(branch: int, last_step: int) -> Write:
    """Follow a branch that was left, and set aside the steps that differ from it."""

    def write(database: Connection) -> None:
        steps = database.execute(_STEPS_BACK_TO_THE_LINE, (branch, last_step)).fetchall()
        _set_aside_from(steps[0][1])(database)
        _bring_back(
            database,
            "step",
            "number, command, round, log_start, log_end, state, format, attempt, branch",
            [(step_branch, number, number) for step_branch, number, _, _ in steps],
        )
        _bring_back(
            database,
            "entry",
            "number, kind, who, body, format",
            [(step_branch, log_start + 1, log_end) for step_branch, _, log_start, log_end in steps],
        )
        database.execute("DELETE FROM left_branch WHERE branch = ?", (branch,))
        go_to(last_step)(database)

    return write


def _statements(*statements: str, **values: object) -> Write:
    return lambda database: [database.execute(statement, values) for statement in statements]


def _set_aside_from(first: int) -> Write:
    return _statements(
        "INSERT INTO left_branch SELECT NULL, branch, number FROM step "
        "WHERE number >= :first ORDER BY number DESC LIMIT 1",
        "INSERT INTO aside_step SELECT step.*, parent.branch FROM step "
        "CROSS JOIN step AS parent ON parent.number = step.number - 1 WHERE step.number >= :first",
        "INSERT INTO aside_entry SELECT entry.*, step.branch FROM step "
        "CROSS JOIN entry ON entry.number > log_start AND entry.number <= log_end WHERE step.number >= :first",
        *_DELETE_FROM,
        first=first,
    )


def _bring_back(database: Connection, sql_table: str, columns: str, ranges: list[tuple[int, int, int]]) -> None:
    """Each range is a branch, and the first and last of its rows to move."""
    rows = f"FROM aside_{sql_table} WHERE branch = ? AND number BETWEEN ? AND ?"
    database.executemany(f"INSERT INTO {sql_table} SELECT {columns} {rows}", ranges)
    database.executemany(f"DELETE {rows}", ranges)
