from console.store import bulk
from console.store.journal import table_name
from console.store.models import all_tables

# History, the notes of queue searches and whether two players have met, which undo leaves alone on purpose.
LOGS = {"action", "amendment", "meeting", "pass", "search", "ticket_note"}


def dump(desk):
    """Every row of every table but the logs."""
    names = [name for name in map(table_name, all_tables()) if name not in LOGS]
    with desk.reading():
        return {name: sorted(bulk.execute(f'SELECT * FROM "{name}"')) for name in names}
