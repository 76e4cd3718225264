"""Reads and writes of many rows, as plain tuples: ten to fifty times as fast as model instances."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import peewee

from console.store.table import current_database

Row = Sequence[Any]
_CHUNK = 900  # under every database's limit on the variables of one statement


def rows(query: peewee.Query) -> Iterator[tuple[Any, ...]]:
    """The query's rows as stored: booleans are 0 and 1, and JSON is text."""
    return execute(*query.sql())


def execute(sql: str, values: Sequence[Any] = ()) -> Iterator[tuple[Any, ...]]:
    cursor: Iterator[tuple[Any, ...]] = current_database.get().cursor().execute(sql, values)
    return cursor


def exists(sql: str, values: Sequence[Any] = ()) -> bool:
    """Whether the query finds a row."""
    return bool(list(execute(f"{sql} LIMIT 1", values)))


def chunks(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))


def fetch(table: str, columns: Sequence[str], ids: Sequence[int]) -> list[Row]:
    found: list[Row] = []
    for chunk in chunks(ids):
        found += execute(f'SELECT {_names(columns)} FROM "{table}" WHERE id IN ({slots(len(chunk))})', chunk)
    return found


def insert(table: str, columns: Sequence[str], new: Sequence[Row], on_conflict: str = "") -> None:
    """Many rows to a statement, which is quicker than one each."""
    head, row = f'INSERT INTO "{table}" ({_names(columns)}) VALUES ', f"({slots(len(columns))})"
    size = _CHUNK // len(columns)
    whole = len(new) - len(new) % size
    if whole:
        batches = ([*chain(*new[start : start + size])] for start in range(0, whole, size))
        execute_many(f"{head}{', '.join([row] * size)} {on_conflict}", batches)
    execute_many(f"{head}{row} {on_conflict}", new[whole:])


def append(table: str, **values: Any) -> int:
    """Inserts one row, and returns its id."""
    insert(table, list(values), [list(values.values())])
    return int(next(execute("SELECT last_insert_rowid()"))[0])


def overwrite(table: str, columns: Sequence[str], new: Iterable[Row]) -> None:
    """The first column is the id."""
    assignments = ", ".join(f'"{column}" = ?' for column in columns[1:])
    execute_many(f'UPDATE "{table}" SET {assignments} WHERE id = ?', ((*row[1:], row[0]) for row in new))


def delete(table: str, ids: Iterable[int]) -> None:
    execute_many(f'DELETE FROM "{table}" WHERE id = ?', ((row_id,) for row_id in ids))


def execute_many(sql: str, values: Iterable[Row]) -> None:
    with peewee.__exception_wrapper__:  # type: ignore[attr-defined]
        current_database.get().cursor().executemany(sql, values)


def _names(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def slots(count: int) -> str:
    return ", ".join("?" * count)
