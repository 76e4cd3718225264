"""Passes of the juggler, and what became of them."""

from peewee import BlobField, FloatField, ForeignKeyField, IntegerField, TextField

from console.store.table import ChangeKind, JsonText, Record


class PassRow(Record):
    """History, so it is written outside the journal and undo never removes it."""

    change_kind = ChangeKind.BOOKKEEPING

    at = FloatField(index=True)
    actor = TextField()
    strategy = TextField()
    pool = IntegerField()
    seated = IntegerField()
    moves = IntegerField()
    repeats = IntegerField(default=1)  # how many idle automatic passes in a row this one stands for
    note = TextField(default="")
    content = BlobField()  # compressed JSON: the lobby and the outcome

    class Meta:
        table_name = "pass"
        # All that the list shows. In the table, each row's content fills at least a page.
        indexes = ((("id", "at", "actor", "strategy", "pool", "seated", "moves", "repeats", "note"), False),)


class ProposalRow(Record):
    change_kind = ChangeKind.REQUESTS

    source = ForeignKeyField(PassRow, unique=True, on_delete="CASCADE")
    status = TextField()
    moves = JsonText()
    bins = JsonText()

    source_id: int

    class Meta:
        table_name = "proposal"
