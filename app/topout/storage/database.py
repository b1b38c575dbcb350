"""The SQL tables of a save, how its file is opened and checked, and what SQLite's errors mean to a GM."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec

from topout.storage.files import sync_folder
from topout_rules import Refusal

FORMAT = 4
LOCK_WAIT_SECONDS = 1.0
_APPLICATION = int.from_bytes(b"Topo")

# A new save is made as format 1 and then upgraded, so new and migrated saves cannot differ.
_FORMAT_1 = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = 1;
CREATE TABLE climb (current_step INTEGER NOT NULL, awaited_from TEXT NOT NULL, awaited_roll TEXT NOT NULL);
CREATE TABLE step (
    number INTEGER PRIMARY KEY, command TEXT NOT NULL, round INTEGER NOT NULL,
    log_start INTEGER NOT NULL, log_end INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE entry (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, who TEXT NOT NULL, body BLOB NOT NULL);
INSERT INTO climb VALUES (0, '', '');
"""
# No step or entry is rewritten: each row says which format it is in.
_TO_FORMAT_2 = """
ALTER TABLE climb ADD COLUMN pending BLOB;
ALTER TABLE climb ADD COLUMN stamp BLOB;
ALTER TABLE step ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
ALTER TABLE step ADD COLUMN attempt BLOB;
ALTER TABLE step ADD COLUMN branch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entry ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
CREATE TABLE aside_step (
    number INTEGER, command TEXT, round INTEGER, log_start INTEGER, log_end INTEGER, state BLOB, format INTEGER,
    attempt BLOB, branch INTEGER, parent_branch INTEGER, PRIMARY KEY (branch, number));
CREATE TABLE aside_entry (
    number INTEGER, kind TEXT, who TEXT, body BLOB, format INTEGER, branch INTEGER, PRIMARY KEY (branch, number));
CREATE TABLE left_branch (place INTEGER PRIMARY KEY, branch INTEGER NOT NULL, last_step INTEGER NOT NULL);
UPDATE climb SET awaited_from = '', awaited_roll = '', stamp = randomblob(16);
"""


def in_memory() -> sqlite3.Connection:
    # A copy is handed to the thread that exports it.
    return sqlite3.connect(":memory:", check_same_thread=False)


def new_database(basis: bytes) -> sqlite3.Connection:
    database = in_memory()
    database.executescript(_FORMAT_1)
    upgrade(database)
    with database:
        database.execute("UPDATE climb SET basis = ?", (basis,))
    return database


def upgrade(database: sqlite3.Connection) -> None:
    """Bring a save to today's format in one transaction, which an interruption undoes."""
    if (version := pragma(database, "user_version")) == FORMAT:
        return
    with database:
        database.executescript(f"BEGIN IMMEDIATE; {_TO_FORMAT_2 if version == 1 else ''}")
        database.execute("ALTER TABLE climb ADD COLUMN basis BLOB NOT NULL DEFAULT x''")
        database.execute(f"PRAGMA user_version = {FORMAT}")


def uri_of(path: PurePath) -> str:
    """`Path.as_uri` makes a Windows share the URI's host, which SQLite rejects."""
    name = path.as_posix()
    root = "" if name.startswith("/") else "/"
    # Not mode=ro, which could not roll back the half step that a killed writer leaves.
    return f"file://{root}{quote(os.fsencode(name), safe='/:')}?mode=rw"


def connect(path: Path, wait: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    """Open a file that is there already."""
    return sqlite3.connect(uri_of(path.resolve()), timeout=wait, uri=True, check_same_thread=False)


@contextmanager
def writing(path: Path, wait: float = LOCK_WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    """A connection whose commits outlast a power cut, with as few syncs as that takes."""
    with closing(connect(path, wait)) as database:
        # FULL and EXTRA sync the journal twice, though its checksums show a torn one.
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA fullfsync = ON")  # Or macOS stops at the drive's cache.
        yield database
        if database.total_changes:  # Deleting the journal is the commit.
            sync_folder(path.resolve().parent)


def lock(path: Path) -> sqlite3.Connection | None:
    """Hold an empty file until the connection is closed or this process ends. None if somebody else holds it."""
    path.touch()  # The system says best why it cannot be made.
    with explaining_errors():
        holder = connect(path, wait=0)
        try:
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return None
    return holder


def verify(database: sqlite3.Connection, path: Path) -> None:
    if pragma(database, "application_id") != _APPLICATION:
        raise Refusal("this is not a Topout save.")
    if (version := pragma(database, "user_version")) > FORMAT:
        raise Refusal(f"this save has format {version}, from a newer Topout. Upgrade Topout to open it.")
    # The size is read last, because the first query rolls back a torn write.
    if version < 1 or path.stat().st_size % pragma(database, "page_size"):
        raise sqlite3.DatabaseError


def restamp(database: sqlite3.Connection) -> bytes | None:
    if pragma(database, "user_version") == 1:  # It has no stamp.
        return None
    stamp = os.urandom(16)
    database.execute("UPDATE climb SET stamp = ?", (stamp,))
    return stamp


def pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Refusal(
            f"this save holds something that this Topout does not know ({error}), and was left untouched. "
            "Open it with the Topout that made it."
        ) from None
    except (sqlite3.Error, zlib.error, msgspec.MsgspecError, TypeError, UnicodeError) as error:
        cause = getattr(error, "sqlite_errorname", "")
        if cause == "SQLITE_NOTADB":
            raise Refusal("this is not a Topout save.") from None
        if cause.startswith("SQLITE_BUSY"):
            raise Refusal("another program has locked this save.") from None
        if cause.startswith(("SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")):
            raise Refusal(f"{error}.") from None
        raise Refusal("this save is damaged or cut short, and was left untouched.") from None
