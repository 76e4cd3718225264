"""Leaves no trace of deleted text in the file or beside it. Particular to SQLite."""

from console.store import sqlite
from console.store.store import Store


def purge(store: Store) -> bool:
    """Call outside any transaction. False if the disk, or another program, stood in the way."""
    try:
        with sqlite.explained(store.path):
            cursor = store.database.cursor()
            cursor.execute("VACUUM")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite.StorageFault:
        return False
    return not busy
