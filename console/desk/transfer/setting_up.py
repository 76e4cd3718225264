"""A whole set-up in one go: a venue, and the people from a sheet or a list."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, DeskChange, Edit, editing
from console.desk.database import DeskAddress, is_absent, open_desk
from console.desk.events import sign_ups
from console.desk.floor import presence
from console.desk.league import categories, roster
from console.desk.setup import venues
from console.desk.transfer import import_plan, imports, roster_import
from console.errors import Refusal, refusing_at
from console.files.documents.venue import Venue
from console.files.importing import read_file, read_pasted
from console.files.values.records import Reading
from console.lobby import Category, Preference
from console.store.models.league import PlayerRow
from console.words import count


@dataclass(frozen=True)
class Guests:
    sheet: Reading | None = None
    games: Mapping[str, str] | None = None  # the venue's key for each game as the sheet's preferences name it
    names: Sequence[str] = ()
    are_here: bool = False


def set_up(desk: Desk, venue: Venue, guests: Guests | None = None) -> DeskChange:
    """One transaction, and one undo."""
    guests = guests or Guests()
    with editing(desk) as edit:
        venues.furnish(edit, venue)
        if guests.sheet:
            _enrol_sheet(edit, guests.sheet, guests.games or {})
        if guests.names:
            sign_ups.add_names.within(edit, guests.names)
        if guests.are_here:
            presence.check_in.within(edit, [member.id for member in roster.members(desk)])
        games, places = len(venue.lobby.categories), len(venue.lobby.battles)
        edit.label = f"Set up {count(games, 'game')} in {count(places, 'place')}"
        if newcomers := edit.change.created(PlayerRow):
            edit.label += f", and add {count(len(newcomers), 'player')}"
    return edit.change


def create_league(path: Path, venue: Venue, source: str, actor: str) -> None:
    """A fault in the venue leaves no file behind."""
    if not is_absent(path):
        raise Refusal(f"{path} already exists, and was left untouched. Choose another name.")
    with refusing_at(source):
        try_out(venue)
    with closing(open_desk(path, create=True, actor=actor)) as desk:
        set_up(desk, venue)
        rating_backlog.catch_up(desk.store)


def try_out(venue: Venue) -> None:
    """Refuses whatever a new league would."""
    with _trial(venue):
        pass


def remarks_on_ratings(venue: Venue, sheet: Reading) -> list[str]:
    """Which game takes the sheet's ratings, and what they become."""
    if not any(entry.old_rating for entry in sheet.roster):
        return []
    with _trial(venue) as trial:
        return import_plan.make(trial, replace(sheet, new_games=())).roster.remarks


@contextmanager
def _trial(venue: Venue) -> Iterator[Desk]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_desk(Path(folder, "trial"), create=True, durable=False)) as trial,
    ):
        set_up(trial, venue)
        yield trial


def read_sheet(address: DeskAddress, source: Path | str, games: Sequence[Category]) -> Reading:
    """In a worker process. `games` are those that the host has named so far."""
    with address.desk() as desk:
        options = replace(import_plan.reading_options(desk), categories=games)
    title = source.name if isinstance(source, Path) else "The pasted text"
    read = partial(read_file, source) if isinstance(source, Path) else partial(read_pasted, source)
    reading = read(options)
    if columns := tuple(dict.fromkeys(reading.unknown_games.values())):  # a column of preferences for each
        reading = read(
            replace(options, categories=[*games, *(Category(game, game, 2, 2) for game in columns)])
        )
        reading = replace(reading, new_games=(*reading.new_games, *columns))
    if reading.kind == "results":
        raise Refusal(f"{title} holds results, not sign-ups. Once you have set up, use File > Import…")
    imports.check_usable(reading, title)
    return reading


def demand(sheet: Reading) -> tuple[Counter[str], dict[str, float]]:
    """For each game, how many want it, and how many would be in it if all spread evenly over their games."""
    wanting, shares = Counter[str](), dict[str, float]()
    for entry in sheet.roster:
        wanted = [game for game, wish in entry.preferences.items() if wish != Preference.NEVER]
        wanting.update(wanted)
        for game in wanted:
            shares[game] = shares.get(game, 0) + 1 / len(wanted)
    return wanting, shares


def _enrol_sheet(edit: Edit, sheet: Reading, games: Mapping[str, str]) -> None:
    """On a form, a game that was not on it has not been ticked either."""
    unticked = {c.key: Preference.NEVER for c in categories.listed(edit.desk) if sheet.games}
    entries = tuple(
        replace(
            entry,
            preferences=unticked
            | {games[game]: wish for game, wish in entry.preferences.items() if game in games},
        )
        for entry in sheet.roster
    )
    reading = replace(sheet, roster=entries, new_games=())
    plan = import_plan.make(edit.desk, reading)
    players = dict(zip(plan.players, roster.enrol(edit, list(plan.players)), strict=True))
    roster_import.carry_out(edit, reading, plan.roster, players)
