"""Leaves no trace of deleted text in the file or beside it. Particular to SQLite."""

from console.store import sqlite
from console.store.store import Store


def purge(store: Store) -> bool:
    """Call outside any transaction. False if another program's use of the file kept old pages alive."""
    try:
        with sqlite.explained(store.path):
            cursor = store.database.cursor()
            cursor.execute("VACUUM")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite.Damaged:
        raise
    except sqlite.StorageFault:
        return False
    return not busy
