"""An open database. Queries run inside `reading()` or `writing()`, on any thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import peewee

from console.store import backups, migrations, sqlite
from console.store.table import current_database

T = TypeVar("T")


class Store:
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """Opens an existing file. `durable=False` does not wait for the disk: for throwaway data."""
        if not path.exists():
            raise sqlite.StorageFault(f"There is no database at {path}.")
        version = sqlite.inspect(path)
        if version > migrations.latest_version():
            raise sqlite.StorageFault(
                f"{path} was saved by a newer Juggler Console (format {version}; this one reads up to "
                f"{migrations.latest_version()}). Update the program. The file was left untouched."
            )
        if version < 1:
            raise sqlite.Unrecognised(f"{path} is damaged (it has no format version). It was left untouched.")
        self.path = path
        self.durable = durable
        self._memory = threading.local()
        self.database = sqlite.connect(path, durable)
        if version < migrations.latest_version():
            self._upgrade()

    @staticmethod
    def create(path: Path, furnish: Callable[[], None]) -> None:
        """Makes a new file, in which `furnish` writes the first rows."""

        def build(database: peewee.SqliteDatabase) -> None:
            with _using(database):
                migrations.build(database)
                furnish()

        sqlite.create(path, build)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Everything read inside is of one moment."""
        if current_database.get(None) is self.database:
            yield
            return
        with sqlite.explained(self.path), _using(self.database), self.database.atomic():
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with sqlite.explained(self.path), _using(self.database), sqlite.write_transaction(self.database):
                yield
        except BaseException:
            vars(self._memory).clear()
            raise

    def remembered(self, name: str, read: Callable[[T | None], T]) -> T:
        """What `read` gave last time on this thread, or, after any write, what it makes of that now."""
        with self.reading():
            stamp = sqlite.state_stamp(self.database)
            known: tuple[object, T] | None = getattr(self._memory, name, None)
            if known is None or known[0] != stamp:
                known = stamp, read(known[1] if known else None)
                setattr(self._memory, name, known)
            return known[1]

    def outside_writes(self) -> int:
        with sqlite.explained(self.path):
            return sqlite.outside_writes(self.database)

    def purge(self) -> bool:
        """Leaves no trace of deleted text, if the disk and other programs allow. Not for a transaction."""
        try:
            with sqlite.explained(self.path):
                return sqlite.vacuum(self.database)
        except sqlite.StorageFault:
            return False

    def close(self) -> None:
        """Closes this thread's connection."""
        self.database.close()

    def _upgrade(self) -> None:
        try:
            backups.make(self.path, backups.Reason.BEFORE_UPGRADE)
            with self.writing():
                migrations.upgrade(self.database)
        except BaseException:
            self.close()
            raise


@contextmanager
def _using(database: peewee.Database) -> Iterator[None]:
    token = current_database.set(database)
    try:
        yield
    finally:
        current_database.reset(token)
