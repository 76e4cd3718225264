"""What imports leave besides players and results."""

from peewee import IntegerField, TextField

from console.store.table import JsonText, Record


class UndatedRow(Record):
    """A result whose file gave no date, so that the same row is recognised when it is imported again."""

    result = IntegerField(unique=True)

    class Meta:
        table_name = "undated"


class ColumnRolesRow(Record):
    """The operator's choice of columns, for every file with this header."""

    signature = TextField(unique=True)
    roles = JsonText()

    class Meta:
        table_name = "column_roles"
