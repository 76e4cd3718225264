"""Rule-set queues."""

from peewee import FloatField, ForeignKeyField, TextField

from console.store.models.league import CategoryRow
from console.store.table import Record


class TicketRow(Record):
    """Its players are those whose presence points at it."""

    category = ForeignKeyField(CategoryRow)
    created_at = FloatField()
    ended_at = FloatField(null=True)
    status = TextField()

    category_id: int

    class Meta:
        table_name = "ticket"
