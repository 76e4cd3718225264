"""Turns format 1 into format 2, one subject at a time."""

from peewee import SqliteDatabase

from console.store import bulk, format_2_names
from console.store.altering import Values, add_column, create_index, create_table, rebuild, without_column


def upgrade(database: SqliteDatabase) -> None:
    _give_reservations_owners(database)
    _add_messages_and_the_projector_key(database)
    format_2_names.tell_twins_apart(database)
    _add_adjustments(database)
    _add_real_names_and_seats(database)
    _add_what_the_referee_needs(database)
    _add_draws_and_named_stations(database)
    _add_series(database)
    _add_tournaments(database)
    _add_events(database)
    _add_discord(database)
    _add_staff_and_bans(database)
    _add_to_the_ladder(database)
    _rate_forfeits_again(database)
    create_index(
        database, "pass", "id", "at", "actor", "strategy", "pool", "seated", "moves", "repeats", "note"
    )


def _give_reservations_owners(database: SqliteDatabase) -> None:
    def with_owner(row: Values) -> Values:
        if not row.pop("reserved"):
            return row | {"reserved_for": None}
        if row["team"] is None:  # only a match or a challenge came with its sides
            return row | {"reserved_for": "ready_check"}
        return row | {"reserved_for": "queue" if row["because"].startswith("matched by") else "challenge"}

    def without_flag(row: Values) -> Values:
        return {column: value for column, value in row.items() if column != "holds_seats"}

    rebuild(database, "presence", without_column("reserved", instead='"reserved_for" TEXT'), with_owner)
    rebuild(database, "ready_check", without_column("holds_seats"), without_flag)


def _add_adjustments(database: SqliteDatabase) -> None:
    create_table(
        database,
        "adjustment",
        '"category_id" INTEGER NOT NULL, "player_id" INTEGER NOT NULL, "at" REAL NOT NULL, "rating" INTEGER, '
        '"sigma" REAL, "points" REAL, "reason" TEXT NOT NULL, '
        'FOREIGN KEY ("category_id") REFERENCES "category" ("id"), '
        'FOREIGN KEY ("player_id") REFERENCES "player" ("id")',
    )
    create_index(database, "adjustment", "player_id")
    create_index(database, "adjustment", "category_id", "player_id", "at", unique=True)


def _add_discord(database: SqliteDatabase) -> None:
    create_table(
        database,
        "discord_member",
        '"account" INTEGER NOT NULL, "player" INTEGER NOT NULL, "status" TEXT NOT NULL, '
        '"handle" TEXT NOT NULL, "visit" INTEGER',
    )
    create_index(database, "discord_member", "account", unique=True)
    create_index(database, "discord_member", "player")
    create_table(
        database, "discord_post", '"outlet" TEXT NOT NULL, "key" TEXT NOT NULL, "number" INTEGER NOT NULL'
    )
    create_index(database, "discord_post", "outlet", "key", unique=True)


def _add_staff_and_bans(database: SqliteDatabase) -> None:
    add_column(database, "key", '"staff" INTEGER NOT NULL DEFAULT 0')
    create_table(
        database,
        "ban",
        '"player_id" INTEGER NOT NULL REFERENCES "player" ("id"), '
        '"category_id" INTEGER REFERENCES "category" ("id"), '
        '"at" REAL NOT NULL, "until" REAL, "reason" TEXT NOT NULL, "actor" TEXT NOT NULL',
    )
    create_index(database, "ban", "player_id")
    create_index(database, "ban", "category_id")


def _add_to_the_ladder(database: SqliteDatabase) -> None:
    add_column(database, "season", '"strength" INTEGER NOT NULL DEFAULT 50')
    add_column(database, "category", '"tiers" TEXT')
    create_table(
        database,
        "model_check",
        '"category" INTEGER NOT NULL, "games" INTEGER NOT NULL, "settings" TEXT NOT NULL, '
        '"better" TEXT NOT NULL, "dismissed" INTEGER NOT NULL',
    )


def _rate_forfeits_again(database: SqliteDatabase) -> None:
    """Format 1 went by the places alone, so a forfeit could gain rating. All else replays as it was."""
    bulk.execute(
        "INSERT OR REPLACE INTO backlog (category, played_at, result, revision, under_way) "
        "SELECT id, -1e18, 0, abs(random() / 2), 1 FROM category WHERE id IN "
        "(SELECT category_id FROM entry JOIN result ON result.id = result_id WHERE forfeit)"
    )


def _add_series(database: SqliteDatabase) -> None:
    add_column(database, "category", '"best_of" INTEGER NOT NULL DEFAULT 1')
    add_column(database, "battle", '"series" TEXT')


def _add_events(database: SqliteDatabase) -> None:
    player = '"player_id" INTEGER NOT NULL REFERENCES "player" ("id")'
    create_table(
        database,
        "event",
        '"name" TEXT NOT NULL, "started_at" REAL NOT NULL, "ended_at" REAL, "automatic" INTEGER NOT NULL, '
        '"points" TEXT NOT NULL, "counted" INTEGER NOT NULL',
    )
    create_table(database, "sign_up", f'"event_id" INTEGER NOT NULL REFERENCES "event" ("id"), {player}')
    create_index(database, "sign_up", "player_id")
    create_index(database, "sign_up", "event_id", "player_id", unique=True)
    create_table(database, "arrival", f'{player}, "at" REAL NOT NULL')
    create_index(database, "arrival", "player_id")
    create_index(database, "arrival", "at")
    create_table(database, "waits", '"at" REAL NOT NULL, "seconds" TEXT NOT NULL')
    create_index(database, "waits", "at")
    texts = '"state" TEXT NOT NULL, "battle" TEXT NOT NULL, "game" TEXT NOT NULL'
    create_table(database, "stint", f'{player}, "visit" INTEGER NOT NULL, "at" REAL NOT NULL, {texts}')
    create_index(database, "stint", "at")
    create_index(database, "stint", "player_id", "at")


def _add_tournaments(database: SqliteDatabase) -> None:
    def key(table: str, required: bool = True) -> str:
        return f'"{table}_id" INTEGER {"NOT NULL " if required else ""}REFERENCES "{table}" ("id")'

    tables = {
        "tournament": f'"name" TEXT NOT NULL, {key("category")}, "plan" TEXT NOT NULL, '
        '"team_size" INTEGER NOT NULL, "battles" INTEGER, "rest" REAL NOT NULL, '
        '"open_entry" INTEGER NOT NULL, "starts_at" REAL, "paused" INTEGER NOT NULL, '
        '"begun_at" REAL, "ended_at" REAL',
        "entrant": f'{key("tournament")}, "name" TEXT NOT NULL, "seed" INTEGER NOT NULL, "withdrawn" INTEGER',
        "entrant_player": f'{key("entrant")}, {key("player")}, "replaced" INTEGER NOT NULL',
        "fixture": f'{key("tournament")}, "meeting" TEXT NOT NULL, "ranks" TEXT, "absent" TEXT NOT NULL, '
        f'{key("result", required=False)}, "ended_at" REAL, "overruled" INTEGER NOT NULL',
        "pairing": f'{key("tournament")}, "number" INTEGER NOT NULL, "sides" TEXT NOT NULL',
    }
    for table, columns in tables.items():
        create_table(database, table, columns)
    create_index(database, "entrant", "tournament_id")
    create_index(database, "entrant_player", "entrant_id")
    create_index(database, "entrant_player", "player_id")
    create_index(database, "fixture", "result_id")
    create_index(database, "fixture", "tournament_id", "meeting", unique=True)
    create_index(database, "pairing", "tournament_id", "number", unique=True)


def _add_real_names_and_seats(database: SqliteDatabase) -> None:
    for column in ("real_name", "seat"):
        add_column(database, "player", f"\"{column}\" TEXT NOT NULL DEFAULT ''")


def _add_draws_and_named_stations(database: SqliteDatabase) -> None:
    add_column(database, "category", '"draws" INTEGER NOT NULL DEFAULT 1')
    add_column(database, "stations", '"used_whole" INTEGER NOT NULL DEFAULT 0')
    add_column(database, "stations", "\"names\" TEXT NOT NULL DEFAULT ''")
    add_column(database, "battle", "\"station_numbers\" TEXT NOT NULL DEFAULT ''")


def _add_what_the_referee_needs(database: SqliteDatabase) -> None:
    for column in ('"equal_teams" INTEGER NOT NULL DEFAULT 0', '"short_players" INTEGER'):
        add_column(database, "category", column)
    for column in ("turns", "rivals", "overruled"):
        add_column(database, "presence", f'"{column}" INTEGER NOT NULL DEFAULT 0')
    for column in ('"level_at_break" INTEGER', '"left_battle" INTEGER', '"left_at" REAL'):
        add_column(database, "presence", column)
    create_table(
        database,
        "apart",
        '"player_id" INTEGER NOT NULL REFERENCES "player" ("id"), '
        '"other_id" INTEGER NOT NULL REFERENCES "player" ("id"), "whole_game" INTEGER NOT NULL',
    )
    create_index(database, "apart", "player_id")
    create_index(database, "apart", "other_id")


def _add_messages_and_the_projector_key(database: SqliteDatabase) -> None:
    columns = '"player" INTEGER NOT NULL, "at" REAL NOT NULL, "text" TEXT NOT NULL, "missed" TEXT NOT NULL'
    create_table(database, "message", columns)
    create_index(database, "message", "at")
    create_table(database, "projector_key", '"key" TEXT NOT NULL')
