from console.store import bulk
from console.store.journal import table_name
from console.store.models import all_tables

# History, and the notes of queue searches, which undo leaves alone on purpose.
LOGS = {"action", "amendment", "pass", "ticket_note"}


def dump(desk):
    """Every row of every table but the logs."""
    tables = [table for table in all_tables() if table_name(table) not in LOGS]
    with desk.reading():
        return {table_name(table): sorted(bulk.rows(table.select())) for table in tables}
