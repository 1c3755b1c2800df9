"""The journal's format: its tables, and the shapes of the JSON in them."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from foible.errors import InputError
from foible.history.damage import Damaged

FORMAT_VERSION = 1

_TABLES = (
    # The files show turn `settled`. While `head` differs from it, they are on their way there.
    "CREATE TABLE state (head INTEGER, branch TEXT, settled INTEGER, settled_branch TEXT, moves INTEGER)",
    "INSERT INTO state VALUES (0, 'main', 0, 'main', 0)",
    "CREATE TABLE turns (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, player TEXT, command TEXT,"
    " at INTEGER, seed INTEGER, details TEXT, edits BLOB)",
    "CREATE INDEX forks ON turns (id, parent) WHERE parent != id - 1",
    "CREATE TABLE percepts (character TEXT, turn INTEGER, place INTEGER, memory TEXT, news TEXT,"
    " weight REAL, at INTEGER, PRIMARY KEY (character, turn, place)) WITHOUT ROWID",
    "CREATE TABLE exchanges (character TEXT, turn INTEGER, cue TEXT, speech TEXT, deed TEXT, told TEXT,"
    " kept INTEGER, PRIMARY KEY (character, turn))",
    "CREATE TABLE feelings (character TEXT, turn INTEGER, place INTEGER, details TEXT,"
    " PRIMARY KEY (character, turn, place))",
    "CREATE INDEX feelings_by_turn ON feelings (turn, place)",
    "CREATE TABLE branches (name TEXT PRIMARY KEY, tip INTEGER NOT NULL)",
    "CREATE TABLE marks (mark TEXT, turn INTEGER, PRIMARY KEY (mark, turn)) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)

TURN_DETAILS = {
    "passages": [(str, str, str)],
    "changes": [{"kind": str, "subject": str, "cause": str}],
    "answers": {"reply*": {"deeds": [str], "words": str}, "wound*": (str, str, str), "greeting?": int},
    "beat?": (str, str, int),
    "chat?": {"chain?": str, "reply?": str, "deeds?": [str], "standing?": list | None},
}
FEELING_DETAILS = {
    "event": str,
    "at": int,
    "reading": {
        "emotion": str,
        "emotion_intensity": float,
        "situation": {"*": float},
        "threatens_need": str | None,
        "fulfills_need": str | None,
        "loss": object,
    },
    "steps": [{"rule": str, "field": str, "before": str, "after": str}],
}


def empty() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    create(connection)
    return connection


def create(connection: sqlite3.Connection) -> None:
    """Nobody else can see the file yet, so it needs no rollback."""
    connection.executescript(
        f"PRAGMA journal_mode = OFF; BEGIN; {'; '.join(_TABLES)}; COMMIT; PRAGMA journal_mode = WAL"
    )


def verify(connection: sqlite3.Connection, path: Path) -> None:
    """A table, view or trigger that is not ours could run anything, for any length of time."""
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this foible reads up to {FORMAT_VERSION}: "
            "upgrade foible to open this world"
        )
    try:
        schema = _schema(connection)
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR:
            raise
        schema = set()
    except UnicodeDecodeError:  # SQLite's complaint quotes the bytes that it could not parse.
        schema = set()
    if version != FORMAT_VERSION or schema != _our_schema():
        raise Damaged("it has the wrong tables")


@cache
def _our_schema() -> set[object]:
    with closing(empty()) as connection:
        return _schema(connection)


def _schema(connection: sqlite3.Connection) -> set[object]:
    # ANALYZE adds tables of statistics, which do no harm.
    rows = "SELECT sql FROM sqlite_master WHERE type != 'table' OR name NOT LIKE 'sqlite_stat_'"
    return set(connection.execute(rows))
