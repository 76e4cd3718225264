"""Ratings, which are derived. Replay rebuilds all of it, so none of it is journaled or has foreign keys."""

from peewee import BlobField, BooleanField, CompositeKey, FloatField, IntegerField, TextField
from playhouse.sqlite_ext import AutoIncrementField

from console.store.table import StoredTable


class RatingPointRow(StoredTable):
    """A player's rating after one result, as rating/stored_state.py packs it."""

    category = IntegerField()
    played_at = FloatField()
    result = IntegerField()
    player = IntegerField()
    state = BlobField(column_name="form")

    class Meta:
        table_name = "rating_point"
        primary_key = CompositeKey("category", "played_at", "result", "player")
        without_rowid = True
        indexes = ((("player", "category", "played_at", "result"), False),)


class StandingRow(StoredTable):
    """A player's state after their last game in a category, or a newcomer's if they have only adjustments."""

    category = IntegerField()
    player = IntegerField()
    rating = IntegerField()  # as it stands now, after any season or adjustment since that state
    state = BlobField(column_name="form")
    opening = BlobField(null=True)  # their last state before the present season
    games_forgotten = IntegerField()  # those from before the last season that reset the ratings

    class Meta:
        table_name = "standing"
        primary_key = CompositeKey("category", "player")
        without_rowid = True
        indexes = ((("player", "rating"), False),)  # all that reading the floor needs


class BacklogRow(StoredTable):
    """A category whose ratings are out of date from this result on."""

    category = IntegerField(primary_key=True)
    played_at = FloatField()
    result = IntegerField()
    revision = IntegerField()  # tells a replay that was prepared elsewhere whether it still holds
    under_way = BooleanField()  # some slices are stored already, and the standings have yet to follow them

    class Meta:
        table_name = "backlog"


class ModelCheckRow(StoredTable):
    """What came of last comparing the two models on a category's games, which takes too long to repeat."""

    id = AutoIncrementField()
    category = IntegerField()
    games = IntegerField()
    settings = TextField()  # the category's rating settings at the time, as JSON
    better = TextField()  # the model that is not in use, if it is clearly better; otherwise empty
    dismissed = BooleanField()

    class Meta:
        table_name = "model_check"
