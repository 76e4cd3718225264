"""Who may not play, and until when."""

from peewee import FloatField, ForeignKeyField, TextField

from console.store.models.league import CategoryRow, PlayerRow
from console.store.table import ChangeKind, Record

IN_FORCE = "(until IS NULL OR until > ?)"  # an SQL condition, which takes the time


class BanRow(Record):
    """It stays when it is over, as the player's record. Lifting one moves its end to that moment."""

    change_kind = ChangeKind.PLAYERS

    player = ForeignKeyField(PlayerRow)
    category = ForeignKeyField(CategoryRow, null=True)  # null: from all games
    at = FloatField()
    until = FloatField(null=True)  # null: for good
    reason = TextField()  # for the operator alone
    actor = TextField()

    player_id: int
    category_id: int | None

    class Meta:
        table_name = "ban"
