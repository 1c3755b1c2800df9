"""The journal's file: its tables, its format version, and what to do when it is damaged."""

import os
import sqlite3
import time
from pathlib import Path

from foible.errors import InputError

FORMAT_VERSION = 1
WAIT_SECONDS = 10

_TABLES = (
    # The files show turn `settled`. While `head` differs from it, they are on their way there.
    "CREATE TABLE state (head INTEGER NOT NULL, settled INTEGER NOT NULL, branch TEXT NOT NULL)",
    "INSERT INTO state VALUES (0, 0, 'main')",
    "CREATE TABLE turns (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, player TEXT, command TEXT,"
    " at INTEGER, seed INTEGER, details TEXT, edits BLOB)",
    "CREATE TABLE percepts (character TEXT, turn INTEGER, place INTEGER, memory TEXT, news TEXT,"
    " weight REAL, at INTEGER, PRIMARY KEY (character, turn, place)) WITHOUT ROWID",
    "CREATE TABLE exchanges (character TEXT, turn INTEGER, cue TEXT, speech TEXT, deed TEXT, told TEXT,"
    " kept INTEGER, PRIMARY KEY (character, turn))",
    "CREATE TABLE feelings (character TEXT, turn INTEGER, place INTEGER, details TEXT,"
    " PRIMARY KEY (character, turn, place))",
    "CREATE TABLE branches (name TEXT PRIMARY KEY, tip INTEGER NOT NULL)",
    "CREATE TABLE marks (mark TEXT, turn INTEGER, PRIMARY KEY (mark, turn)) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def connect(path: Path | None) -> sqlite3.Connection:
    """Open or make the journal. With no path it is an empty one, for a world not yet played."""
    writable = path is None or os.access(path.parent, os.W_OK)
    address = ":memory:" if path is None else path.as_uri() + ("" if writable else "?immutable=1")
    db = sqlite3.connect(
        address, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        db.execute("PRAGMA trusted_schema = OFF")
        version = _version(db)
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} has format version {version}, and this foible reads up to {FORMAT_VERSION}: "
                "upgrade foible to open this world"
            )
        if version == 0:
            _make_tables(db)
        db.execute("SELECT head FROM state").fetchone()
    except BaseException:
        db.close()
        raise
    return db


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path) -> Path:
    """Keep a damaged journal under another name, in case someone can mend it."""
    kept = path.with_name(f"damaged-{time.time_ns()}-{path.name}")
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{path}{suffix}").exists():
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _make_tables(db: sqlite3.Connection) -> None:
    # SQLite does not wait for another process when it changes the journal mode.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if _version(db) == 0:
            for statement in _TABLES:
                db.execute(statement)
