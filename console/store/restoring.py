"""Puts a backup in a database's place. The league goes back in time; codes, keys and phones do not."""

import glob
import os
import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from console import paths
from console.errors import Refusal
from console.store import backups, bulk, migrations, sqlite
from console.store.altering import Values
from console.store.backups import BackupReason
from console.store.faults import StorageFault, Unrecognised
from console.store.table import using

ACCESS_WAS_RESET = (
    "It is not known who had been shut out since, so the event has a new code, phones must join again, "
    "and bots need new keys."
)


class Restored(NamedTuple):
    kept: Path | None  # what was replaced: as a backup or, if damaged, under another name
    access_was_reset: bool


# The rows of the tables that say who may act, and of the players whom they name.
_Access = dict[str, list[Values]]
_ACCESS_TABLES = ("event_code", "key", "phone", "player")
_SECRETS = ("event_code", "key", "projector_key")


def restore(database: Path, backup: Path) -> Restored:
    """All is prepared in a draft, so that a kill or a full disk leaves the database as it was."""
    if sqlite.inspect(backup, thorough=True, at_rest=True) > migrations.latest_version():
        raise Refusal(f"{backup} was saved by a newer Juggler Console, so it was not restored.")
    real = database.resolve()
    draft = real.with_name(f".{real.name}.restoring-{uuid.uuid4().hex[:8]}")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        for abandoned in real.parent.glob(f".{glob.escape(real.name)}.restoring-*"):
            sqlite.discard(abandoned)
        with sqlite.looking_at(backup, at_rest=True) as reader:
            sqlite.copy(reader, draft, known_as=database)
        sound = _back_up_if_sound(database)
        access = _present_access(database, backup)
        _prepare(draft, database, access)
        if sound:  # other consoles may have it open, and see the change as they would any other
            with sqlite.looking_at(draft, at_rest=True) as reader:
                sqlite.copy(reader, database, known_as=database)
        paths.awake_mark(database).unlink(missing_ok=True)  # or the time since the backup would count
        return Restored(sound or _swap(real, draft), access is None)
    except OSError as error:
        raise StorageFault(f"{database} cannot be restored: {error.strerror}.") from error
    finally:
        sqlite.discard(draft)


def _back_up_if_sound(database: Path) -> Path | None:
    if database.exists():
        with suppress(Unrecognised):
            return backups.make(database, BackupReason.BEFORE_RESTORE, rotate=False).path
    return None


def _swap(database: Path, draft: Path) -> Path | None:
    """The name is never free, or the next console to start after a kill would make an empty league there."""
    kept = sqlite.aside(database, "damaged") if database.exists() else None
    sqlite.move_side_files(database, kept or sqlite.aside(database, "leftover"))
    if kept:
        try:
            os.link(database, kept)
        except OSError:  # FAT has no links
            database.replace(kept)
    draft.replace(database)
    return kept


def _present_access(database: Path, backup: Path) -> _Access | None:
    """From the league, even a damaged one; or from the copy that was rescued as it went missing."""
    source = database
    if not database.exists():
        newest = next(iter(backups.listed(database)), None) or backups.named(backup)
        if newest is None or newest.reason is not BackupReason.RESCUED:
            return None
        source = newest.path
    try:
        access = sqlite.salvage(source, _ACCESS_TABLES)
    except Unrecognised:
        return None
    with suppress(Unrecognised):  # format 1 has no such table
        access |= sqlite.salvage(source, ["projector_key"])
    return access


def _prepare(draft: Path, database: Path, access: _Access | None) -> None:
    with sqlite.explained(database), closing(sqlite.connect(draft)) as opened, using(opened):
        migrations.upgrade(opened, database)  # a console that has the database open would not notice the need
        with sqlite.write_transaction(opened):
            _carry_over(access or {table: [] for table in _ACCESS_TABLES})
        sqlite.full_checkpoint(opened)  # closing would make one too, but say nothing of a full disk


def _carry_over(access: _Access) -> None:
    """A phone whose player the backup does not know has to join again."""
    # A restore frees ids for other players, so the id alone does not say that it is the same person.
    known = set(bulk.execute("SELECT id, added_at FROM player"))
    same = {row["id"] for row in access["player"] if (row["id"], row["added_at"]) in known}
    phones = [row for row in access["phone"] if row["player"] in same]
    # An ended phone still marks its name as one that needs approval.
    bulk.execute("UPDATE phone SET status = 'ended' WHERE status IN ('approved', 'pending')")
    bulk.execute_many(
        "DELETE FROM phone WHERE id = ? OR digest = ?", [(r["id"], r["digest"]) for r in phones]
    )
    for table in _SECRETS:
        bulk.execute(f'DELETE FROM "{table}"')
    for table, rows in (*((table, access.get(table, [])) for table in _SECRETS), ("phone", phones)):
        present = {column for _, column, *_ in bulk.execute(f'PRAGMA table_info("{table}")')}
        if rows:
            columns = [column for column in rows[0] if column in present]  # the formats may differ
            bulk.insert(table, columns, [[row[column] for column in columns] for row in rows])
