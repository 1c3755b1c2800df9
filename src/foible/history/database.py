"""The journal's file, which anyone may make, delete, replace or damage at any moment."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from foible.errors import ConflictError, FoibleError, InputError
from foible.files.folders import Folders
from foible.history import tables
from foible.history.damage import Damaged

log = logging.getLogger("foible")

PATH = ".foible/journal.sqlite"
WAIT_SECONDS = 10
_SIDECARS = ("-wal", "-shm", "-journal")
_HELD = "another process is holding this world; try again"


class StoryMoved(ConflictError):
    """Another turn, or an editor, got there first. Playing the turn again mends it."""

    def __init__(self, how: str = "the world kept changing while this turn was played") -> None:
        super().__init__(f"{how}; try again")


class Database:
    """Until a world is first played, its journal is an empty one in memory."""

    def __init__(self, folders: Folders, *, untouched: bool = False) -> None:
        self.path = Path(folders.root, PATH)
        self.connection = tables.empty()
        self.generation = 0
        """Goes up when the journal is replaced, after which turn ids mean other turns."""
        self.writable = False
        self._folders, self._untouched = folders, untouched
        self._inode: int | None = None
        self._durable: bool | None = None

    def close(self) -> None:
        self.connection.close()

    def follow(self) -> None:
        """Keep to whichever file is at the journal's path now."""
        inode = self._inode_on_disk()
        if inode != self._inode:
            self._let_go()
            self._inode = inode
            try:
                if inode is not None:
                    self._connect()
            except BaseException as error:
                if not _is_damage(error):
                    self._inode = None
                raise

    def lock(self, *, durable: bool) -> None:
        """Begin to write. A durable commit survives a power cut, and the others a crash."""
        if not self.writable:
            self._open_for_writing()
        if not self.connection.in_transaction:
            if durable != self._durable:
                self.connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            self.connection.execute("BEGIN IMMEDIATE")

    def unlock(self) -> None:
        """Whatever was not committed is dropped."""
        self.connection.rollback()

    @contextmanager
    def transaction(self, *, durable: bool = False) -> Iterator[None]:
        with self.explained():
            self.lock(durable=durable)
            with self.connection:
                yield

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn SQLite's errors into one line that says what to do."""
        try:
            yield
        except (sqlite3.Error, Damaged) as error:
            if _is_damage(error) or (_code(error) == sqlite3.SQLITE_ERROR and self._tables_changed()):
                self._start_again()
                raise StoryMoved("the journal was damaged and has been set aside") from error
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise ConflictError(_HELD) from error
            raise self._unusable(error) from error

    def _tables_changed(self) -> bool:
        try:
            tables.verify(self.connection, self.path)
        except (sqlite3.Error, Damaged) as error:
            return _is_damage(error)
        return False

    def _let_go(self) -> None:
        self._use(tables.empty(), writable=False)
        self.generation += 1

    def _use(self, connection: sqlite3.Connection, *, writable: bool) -> None:
        self.connection.close()
        self.connection, self.writable, self._durable = connection, writable, None

    def _connect(self) -> None:
        self._refuse_links()
        if os.path.lexists(f"{self.path}-journal"):
            # Foible never leaves one, and SQLite would delete any file that it names.
            raise Damaged("it has a rollback file")
        if self._may_write():
            try:
                return self._use(self._open("mode=rw"), writable=True)
            except sqlite3.OperationalError as error:
                # On a full disk there is no room for the log's index, but the story can still be read.
                if _code(error) not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN):
                    raise
        log_file = Path(f"{self.path}-wal")
        has_log = log_file.is_file() and log_file.stat().st_size > 0
        return self._use(self._open("mode=ro&readonly_shm=1" if has_log else "immutable=1"), writable=False)

    def _open(self, options: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?{options}",
            timeout=WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            tables.verify(connection, self.path)
        except BaseException:
            connection.close()
            raise
        return connection

    def _refuse_links(self) -> None:
        for file in (f"{self.path}{suffix}" for suffix in ("", *_SIDECARS)):
            if os.path.realpath(file) != file or (os.path.lexists(file) and not Path(file).is_file()):
                raise InputError(f"{file} must be a plain file inside the world; move it away")

    def _may_write(self) -> bool:
        with suppress(FoibleError, OSError):
            self._folders.check_writable(PATH)
            return not self._untouched
        return False

    def _open_for_writing(self) -> None:
        self._refuse_links()
        self._folders.check_writable(PATH)
        if self._inode is None:
            self._make()
            self._inode = self._inode_on_disk()
        elif self._inode != self._inode_on_disk() or os.path.lexists(f"{self.path}-journal"):
            raise StoryMoved
        try:
            self._use(self._open("mode=rw"), writable=True)
        except sqlite3.OperationalError:
            self._inode = -1  # So that the next look opens it afresh, for reading at least.
            raise

    def _make(self) -> None:
        """Whole or not at all, and with none of the sidecars of one that was deleted."""
        draft = self.path.with_name("journal.new")
        with self._alone():
            if self._inode_on_disk() is None:
                self._folders.write(".foible/.gitignore", b"*\n")
                for stale in (f"{file}{suffix}" for file in (self.path, draft) for suffix in _SIDECARS):
                    Path(stale).unlink(missing_ok=True)
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                    tables.create(connection)
                draft.replace(self.path)

    def _start_again(self) -> None:
        """A damaged journal is kept under another name, in case someone can mend it."""
        self._let_go()
        if not self._may_write():
            log.warning("The journal is damaged, so this world's history is left out.")
            return
        kept = self.path.with_name(f"damaged-{os.urandom(4).hex()}-{self.path.name}")
        with self._alone():
            if self._inode is not None and self._inode == self._inode_on_disk():
                for suffix in ("", *_SIDECARS):
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
                log.warning(
                    "The journal was damaged, so undo starts again from here. It is kept as %s.", kept
                )
        self._inode = None

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """While there is no journal, its own lock cannot keep two processes apart."""
        from filelock import FileLock, Timeout

        try:
            self.path.parent.mkdir(exist_ok=True)
            with FileLock(self.path.with_name("lock"), timeout=WAIT_SECONDS):
                yield
        except Timeout as error:
            raise ConflictError(_HELD) from error
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: Exception) -> FoibleError:
        hint = "; is the disk full?" if _code(error) == sqlite3.SQLITE_IOERR else ""
        return FoibleError(f"cannot use {self.path}: {getattr(error, 'strerror', None) or error}{hint}")

    def _inode_on_disk(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._unusable(error) from error


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: BaseException) -> bool:
    # Our statements are sound, so a broken constraint or text that is not UTF-8 is the file's fault.
    return (
        isinstance(error, Damaged | sqlite3.IntegrityError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or (isinstance(error, sqlite3.OperationalError) and not _code(error))
    )
