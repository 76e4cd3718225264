"""What outlasts an evening: categories, people and settings."""

from peewee import SQL, BooleanField, FloatField, ForeignKeyField, IntegerField, TextField

from console.store.table import ChangeKind, JsonText, Record


class CategoryRow(Record):
    change_kind = ChangeKind.CATEGORIES

    key = TextField(unique=True)
    title = TextField()
    position = IntegerField()
    colour = IntegerField()  # an index into the theme's palette
    shape = TextField()
    min_players = IntegerField()
    max_players = IntegerField()
    rating_gap = IntegerField(null=True, column_name="elo_gap")
    min_level = IntegerField()
    rating_settings = JsonText(default=dict)
    equal_teams = BooleanField(default=False)
    short_players = IntegerField(null=True)
    draws = BooleanField(default=True)
    best_of = IntegerField(default=1, constraints=[SQL("DEFAULT 1")])
    tiers = JsonText(null=True)  # see rating/tiers.py

    class Meta:
        table_name = "category"


class PlayerRow(Record):
    change_kind = ChangeKind.PLAYERS

    name = TextField()
    key = TextField(unique=True)  # the name as compared: see names.py
    level = IntegerField(default=1)
    preferences = JsonText(default=dict)  # category key -> preference, where one was stated
    attributes = JsonText(default=dict)  # for rule sets
    latencies = JsonText(default=dict)
    added_at = FloatField()
    # A merged or anonymised player keeps their row, for the sake of history, but is no longer on the roster.
    listed = BooleanField(default=True)
    real_name = TextField(default="", constraints=[SQL("DEFAULT ''")])  # for the desk, and never published
    seat = TextField(default="", constraints=[SQL("DEFAULT ''")])  # where they sit at the venue, such as B12

    class Meta:
        table_name = "player"


class AliasRow(Record):
    """Another name by which a player is found."""

    change_kind = ChangeKind.PLAYERS

    player = ForeignKeyField(PlayerRow)
    name = TextField()
    key = TextField(unique=True)

    player_id: int

    class Meta:
        table_name = "alias"


class ApartRow(Record):
    """Two players whom the operator keeps apart. Which is which means nothing."""

    change_kind = ChangeKind.PLAYERS

    player = ForeignKeyField(PlayerRow)
    other = ForeignKeyField(PlayerRow)
    whole_game = BooleanField()  # never in one game, rather than only never on one side

    player_id: int
    other_id: int

    class Meta:
        table_name = "apart"


class SettingRow(Record):
    change_kind = ChangeKind.SETTINGS

    section = TextField(unique=True)
    values = JsonText()

    class Meta:
        table_name = "setting"
