"""Everything that is particular to SQLite."""

import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

import peewee

from console.store.faults import Locked, StorageFault, Unrecognised

APPLICATION_ID = 0x4A55474C  # "JUGL"
# A large import needs a large cache; kept all evening, it would slowly fill with old pages.
CACHE_KILOBYTES, WRITING_CACHE_KILOBYTES = 2_000, 64_000
KEPT_STATEMENTS = 600  # an action and the refresh after it use more than the usual 128
LOCK_PATIENCE = 5  # seconds
# A larger file takes long enough to check that the window does so in the background.
CHECK_ON_OPEN_BYTES = 24_000_000
LOG_LIMIT = 4_000_000  # bytes of write-ahead log, beyond which a writer makes a checkpoint
_SIDE_FILES = ("-wal", "-shm", "-journal")
_NEXT_TO_NO_ROOM = 100_000  # bytes

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only. Copy it to a folder that you can write to",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that you may read and write its folder",
    sqlite3.SQLITE_PERM: "access was denied. Check that you may read and write it",
    sqlite3.SQLITE_IOERR: "the disk reported an error. It may be full or unplugged",
}
_LOCK_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failing environment into a refusal. A bug in a query stays an exception."""
    try:
        yield
    except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
        exact = _first_code(error)
        code = exact & 0xFF
        if exact == sqlite3.SQLITE_READONLY_ROLLBACK:
            raise Unrecognised(f"{path} is damaged (it is half written). It was left untouched.") from error
        if code in _LOCK_CODES:
            raise _locked(path) from error
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _is_full(path.parent):
            code = sqlite3.SQLITE_FULL  # SQLite has no word for a side file that found no room
        if code == sqlite3.SQLITE_NOTADB:
            raise Unrecognised(
                f"{path} is not a Juggler database, or is damaged. It was left untouched."
            ) from error
        if code == sqlite3.SQLITE_CORRUPT:
            raise Unrecognised(f"{path} is damaged ({error}). It was left untouched.") from error
        if code in _CAUSES:
            raise StorageFault(f"{path}: {_CAUSES[code]}. Nothing was changed.") from error
        raise


def _locked(path: Path) -> Locked:
    return Locked(
        f"{path}: another program has it locked. Try again when that has finished. Nothing was changed."
    )


def _is_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _NEXT_TO_NO_ROOM
    except OSError:
        return False


def _first_code(error: BaseException) -> int:
    # SQLite rolls back by itself on a full disk, and the failed rollback that follows hides the cause.
    code = 0
    link: BaseException | None = error
    while link is not None:
        if found := getattr(link, "sqlite_errorcode", None):
            code = found
        link = link.__context__
    return code


def uri(path: PurePath, options: str) -> str:
    """Of an absolute path. SQLite refuses `file://server/share`, so a Windows server goes into the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}?{options}"


def side_files(path: Path) -> list[Path]:
    """Those that are there now."""
    return [side for suffix in _SIDE_FILES if (side := Path(f"{path}{suffix}")).exists()]


def connect(path: Path, durable: bool = True, create: bool = False) -> peewee.SqliteDatabase:
    pragmas = {
        "foreign_keys": 1,
        "synchronous": "full" if durable else "off",
        "fullfsync": 1,  # on macOS a plain fsync leaves the data in the drive's cache
        "wal_autocheckpoint": 0,  # see `checkpoint`
        "journal_size_limit": LOG_LIMIT,
        "secure_delete": "fast",
        "temp_store": "memory",  # a statement of many rows keeps a journal of its own there
    }
    address = uri(path.resolve(), "mode=rwc" if create else "mode=rw")
    return peewee.SqliteDatabase(
        address, uri=True, pragmas=pragmas, timeout=LOCK_PATIENCE, cached_statements=KEPT_STATEMENTS
    )


@contextmanager
def write_transaction(database: peewee.SqliteDatabase, wait: bool = True) -> Iterator[None]:
    database.pragma("cache_size", -WRITING_CACHE_KILOBYTES)
    if not wait:
        database.pragma("busy_timeout", 0)
    try:
        # A deferred transaction that reads and then writes fails at once if another writer got in between.
        with database.atomic("IMMEDIATE"):
            yield
    finally:
        database.pragma("cache_size", -CACHE_KILOBYTES)
        if not wait:
            database.pragma("busy_timeout", int(database.timeout * 1000))


def checkpoint(database: peewee.SqliteDatabase, path: Path) -> bool:
    """Copies the log into the file. False if a writer, a reader or the disk stood in the way.

    Before 3.51.3, a checkpoint that starts just as another connection commits can corrupt the file
    (sqlite.org/wal.html#walresetbug). So none is automatic, and a second connection holds the write lock.
    """
    address = uri(path, "mode=rw")
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True, timeout=0)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        busy, logged, copied = database.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return not busy and logged == copied
    return False


def full_checkpoint(database: peewee.SqliteDatabase) -> None:
    """For a file that nobody else will write to: a draft, or one that was moved."""
    database.cursor().execute("PRAGMA wal_checkpoint(FULL)")


def log_is_long(path: Path) -> bool:
    try:
        return Path(f"{path}-wal").stat().st_size > LOG_LIMIT
    except OSError:
        return False


@contextmanager
def without_foreign_keys(database: peewee.SqliteDatabase) -> Iterator[None]:
    """Lets a table be dropped and made again while others point at it. It must enclose the transaction."""
    database.pragma("foreign_keys", 0)
    try:
        yield
    finally:
        database.pragma("foreign_keys", 1)


def check_foreign_keys(database: peewee.SqliteDatabase, path: Path) -> None:
    for table, row, parent, _ in database.execute_sql("PRAGMA foreign_key_check"):
        cause = f"row {row} of {table} points at no {parent}"
        raise Unrecognised(f"{path} is damaged ({cause}). It was left untouched.")


def create(path: Path, build: Callable[[peewee.SqliteDatabase], None]) -> None:
    """Builds the file aside and then gives it its name, so that nobody ever finds half a database."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with explained(path), closing(connect(draft, create=True)) as database:
            with write_transaction(database):
                database.pragma("application_id", APPLICATION_ID)
                build(database)
            database.pragma("journal_mode", "wal")
        # In this order, or they could be those of a database that another process has just made here.
        if side_files(path) and is_absent(path):
            move_side_files(path, aside(path, "leftover"))
        try:
            os.link(draft, path)  # unlike a rename, this cannot replace what another process just made
        except OSError:
            if is_absent(path):
                draft.replace(path)
    except OSError as error:
        raise StorageFault(f"{path} cannot be created: {error.strerror}.") from error
    finally:
        discard(draft)


def is_absent(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


@contextmanager
def looking_at(path: Path, at_rest: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that changes nothing.

    A file `at_rest`, which nobody writes to, can be read on a full or read-only disk and on a network share.
    """
    if not path.is_file():
        raise StorageFault(f"{path} is not a file.")
    real = path.resolve()
    # A read-only connection leaves side files behind; a writable one would fold existing ones into the file.
    unsettled = any(not side.name.endswith("-shm") for side in side_files(real))
    address = uri(real, "mode=ro" if unsettled else "mode=ro&immutable=1" if at_rest else "mode=rw")
    with explained(path), closing(sqlite3.connect(address, uri=True, timeout=LOCK_PATIENCE)) as connection:
        connection.execute("PRAGMA query_only = 1")
        yield connection


def salvage(path: Path, tables: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    """Those tables' rows, by column, even if other parts of the file are damaged."""
    with looking_at(path) as connection:
        connection.row_factory = sqlite3.Row
        try:
            return {
                table: list(map(dict, connection.execute(f'SELECT * FROM "{table}"'))) for table in tables
            }
        except sqlite3.OperationalError as error:
            if _first_code(error) not in (0, sqlite3.SQLITE_ERROR):  # garbled text, or no such table
                raise
            raise Unrecognised(f"{path} is damaged ({error}). It was left untouched.") from error


def inspect(path: Path, thorough: bool = False, at_rest: bool = False) -> int:
    """The format version of one of our databases, found without writing to it."""
    with looking_at(path, at_rest) as connection:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Unrecognised(f"{path} is not a Juggler database. It was left untouched.")
        connection.execute("SELECT count(*) FROM sqlite_master")
        if thorough or path.stat().st_size <= CHECK_ON_OPEN_BYTES:
            verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise Unrecognised(f"{path} is damaged ({verdict.splitlines()[-1]}). It was left untouched.")
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def format_version(database: peewee.SqliteDatabase) -> int:
    return int(database.pragma("user_version"))


def set_format_version(database: peewee.SqliteDatabase, version: int) -> None:
    database.pragma("user_version", version)


def outside_writes(database: peewee.SqliteDatabase) -> int:
    """A number that changes whenever another connection commits."""
    return int(database.pragma("data_version"))


class Stamp(NamedTuple):
    """Equal for as long as a thread's connection sees the same data, a rollback aside."""

    outside: object  # the connection, and how far the others had written
    own: int


def state_stamp(database: peewee.SqliteDatabase) -> Stamp:
    connection = database.connection()
    return Stamp((connection, connection.execute("PRAGMA data_version").fetchone()), connection.total_changes)


def watch(database: peewee.SqliteDatabase, columns: Mapping[str, str], note: Callable[[int], None]) -> None:
    """From now on, `note` gets that column of each row that this thread's connection writes in those tables.

    Nothing of it is stored in the file. Not for a transaction, whose rollback would end it.
    """
    connection = database.connection()
    connection.create_function("note", 1, note)
    for table, column in columns.items():
        for event, row in (("insert", "new"), ("update", "old"), ("update", "new"), ("delete", "old")):
            connection.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{event}_{row} AFTER {event} ON main.{table} "
                f"BEGIN SELECT note({row}.{column}); END"
            )


def next_id(database: peewee.Database, table: str) -> int:
    row = database.cursor().execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
    return int(row[0]) + 1 if row else 1


def copy(reader: sqlite3.Connection, target: Path, known_as: Path) -> None:
    """With the backup API: consistent while others write to the source, and all or nothing for the target."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in _LOCK_CODES:  # Python would try again for ever
            raise _locked(known_as)

    with explained(known_as), closing(connect(target, create=True)) as writer:
        reader.backup(writer.connection(), progress=give_up_if_locked)


def aside(path: Path, why: str) -> Path:
    """A free name beside the file, such as league.juggler.damaged-2025-06-15_20-41-07-3fa9."""
    return path.with_name(f"{path.name}.{why}-{time.strftime('%Y-%m-%d_%H-%M-%S')}-{uuid.uuid4().hex[:4]}")


def move_side_files(path: Path, new_owner: Path) -> None:
    """They would corrupt whatever took the file's place, and may hold its last writes."""
    for side in side_files(path):
        side.replace(f"{new_owner}{side.name.removeprefix(path.name)}")


def discard(draft: Path) -> None:
    for part in (*side_files(draft), draft):
        with suppress(OSError):
            part.unlink()


def vacuum(database: peewee.SqliteDatabase) -> bool:
    """Rewrites the file and empties its log. False if another program is still reading the old pages."""
    cursor = database.cursor()
    cursor.execute("VACUUM")
    busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
