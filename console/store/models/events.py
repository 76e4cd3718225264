"""Events. Like a season, an event is a stretch of time, and owns whatever happened within it."""

from peewee import BooleanField, FloatField, ForeignKeyField, IntegerField, TextField

from console.store.models.league import PlayerRow
from console.store.table import ChangeKind, JsonText, Record


class EventRow(Record):
    change_kind = ChangeKind.EVENTS

    name = TextField()
    started_at = FloatField()
    ended_at = FloatField(null=True)
    automatic = BooleanField(default=False)  # it opened by itself, and nobody has named it
    points = JsonText()  # see rating/standings.py
    counted = IntegerField()

    class Meta:
        table_name = "event"


class SignUpRow(Record):
    change_kind = ChangeKind.EVENTS

    event = ForeignKeyField(EventRow, index=False)
    player = ForeignKeyField(PlayerRow)

    event_id: int
    player_id: int

    class Meta:
        table_name = "sign_up"
        indexes = ((("event", "player"), True),)


class ArrivalRow(Record):
    """A check-in. It names no event, so the check-in that opened one can be undone after later ones."""

    change_kind = ChangeKind.EVENTS

    player = ForeignKeyField(PlayerRow)
    at = FloatField(index=True)

    player_id: int

    class Meta:
        table_name = "arrival"


class WaitsRow(Record):
    """How long each player of a game had waited when it started."""

    change_kind = ChangeKind.EVENTS

    at = FloatField(index=True)
    seconds = JsonText()

    class Meta:
        table_name = "waits"


class StintRow(Record):
    """From this moment on a player was waiting, queued, playing, away or gone."""

    change_kind = ChangeKind.SEATING

    player = ForeignKeyField(PlayerRow, index=False)
    visit = IntegerField()  # their presence, which tells two check-ins apart after a merge
    at = FloatField(index=True)
    state = TextField()
    battle = TextField()  # its name at the time
    game = TextField()  # the key of the category that they played or queued for

    player_id: int

    class Meta:
        table_name = "stint"
        indexes = ((("player", "at"), False),)
