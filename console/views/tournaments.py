"""Tournaments as JSON: the whole of one, and one player's part in each."""

from typing import Any

from console.desk.core.action import Desk
from console.desk.tournaments import view as tournament_view
from console.desk.tournaments.diagram import bands
from console.desk.tournaments.state import Entrant
from console.desk.tournaments.view import MEANINGS, MatchView, Phase, SideView, Stage, TournamentView
from console.tournament.model import Feed, Table
from console.views.recent_waits import GOOD_FOR
from console.views.second_person import to_player
from console.views.tournament_pages import TournamentPage, pages_of
from console.words import listing, ordinal

Json = dict[str, Any]


class CurrentTournaments:
    """Good until the next write. Their forecasts are worked out again as time passes."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._period: float | None = None
        self._views: list[TournamentView] = []
        self._pages: list[TournamentPage] | None = None

    @property
    def views(self) -> list[TournamentView]:
        if (period := self._desk.clock() // GOOD_FOR) != self._period:
            self._views, self._pages, self._period = tournament_view.current(self._desk), None, period
        return self._views

    @property
    def pages(self) -> list[TournamentPage]:
        views = self.views
        if self._pages is None:
            self._pages = [page for view in views for page in pages_of(view)]
        return self._pages

    def get(self, tournament: int) -> TournamentView:
        """An older one too."""
        found = (view for view in self.views if view.id == tournament)
        return next(found, None) or tournament_view.show(self._desk, tournament)


def whole(view: TournamentView) -> Json:
    return _summary(view) | {
        "best_of": view.setup.plan.best_of,
        "finishes_at": view.finishes_at,
        "waiting_for": view.waiting_for,
        "entrants": [_entrant(entrant) for entrant in view.entrants.values()],
        "rounds": [
            {
                "section": section,
                "title": round.title,
                "best_of": round.best_of,
                "matches": [_match(match) for match in matches if match.stage is not Stage.VOID],
            }
            for section, rounds in bands(view).items()
            for round, matches in rounds
        ],
        "standings": _table(view, view.standings),
        "groups": [_table(view, group) for group in view.groups],
    }


def personal(view: TournamentView, player: int, name: str) -> Json:
    own = view.next_up(player)
    entrant = own.entrant if own and player in own.entrant.players else None
    is_in = entrant is not None and not entrant.withdrawn and view.phase is not Phase.FINISHED
    rows = view.standings.rows if entrant and view.phase is not Phase.ENTRIES else ()
    place = next((row.place for row in rows if entrant and row.entrant == entrant.id and row.settled), None)
    return _summary(view) | {
        "entrant": entrant and _entrant(entrant),
        "can_enter": own is None and view.phase is Phase.ENTRIES and view.setup.open_entry,
        "has_bye": is_in and entrant is not None and entrant.id in view.sitting_out,
        "can_withdraw": is_in and place is None and entrant is not None and len(entrant.players) == 1,
        "standing": _standing(view, entrant, place) if entrant else "",
        "next": _next(view, entrant, own.match, name) if own and own.match and entrant else None,
    }


def _summary(view: TournamentView) -> Json:
    return {
        "id": view.id,
        "name": view.setup.name,
        "category": view.category.key,
        "format": view.setup.plan.format.value,
        "phase": view.phase.value,
        "open_entry": view.setup.open_entry,
        "starts_at": view.setup.starts_at,
        "champions": [entrant.name for entrant in view.champions],
    }


def _entrant(entrant: Entrant) -> Json:
    return {
        "id": entrant.id,
        "name": entrant.name,
        "seed": entrant.seed,
        "players": list(entrant.players.values()),
        "withdrawn": bool(entrant.withdrawn),
    }


def _match(match: MatchView) -> Json:
    return {
        "id": match.id,
        "stage": match.stage.value,
        "sides": [
            {
                "entrant": side.entrant and side.entrant.id,
                "label": side.label,
                "rank": side.rank,
                "won": side.won,
                "wins": side.wins,
            }
            for side in match.sides
        ],
        "score": match.score,
        "walkover": match.walkover,
        "if_needed": match.if_needed,
        "battle": match.battle and match.battle.id,
        "expected_at": match.expected_at,
    }


def _table(view: TournamentView, table: Table) -> Json:
    return {
        "title": table.title,
        "columns": [{"title": column, "meaning": MEANINGS[column]} for column in table.columns],
        "rows": [
            {
                "place": row.place,
                "entrant": row.entrant,
                "name": view.entrants[row.entrant].name,
                "figures": row.figures,
                "settled": row.settled,
            }
            for row in table.rows
        ],
    }


def _standing(view: TournamentView, entrant: Entrant, place: int | None) -> str:
    """Where they stand while they have no match to look forward to."""
    who, have = ("Your team", "has") if entrant.is_team else ("You", "have")
    if view.phase is Phase.ENTRIES or entrant.withdrawn:
        return f"{who} {have} {'withdrawn' if entrant.withdrawn else 'entered'}."
    if entrant.id in view.sitting_out:
        return f"{who} {have} a bye: there is nobody to play in this round."
    if place is None:
        return "Your place depends on matches that have yet to end."
    is_shared = sum(row.place == place for row in view.standings.rows) > 1
    if is_shared:
        return f"{who} shared {ordinal(place)} place."
    return f"{who} won it." if place == 1 else f"{who} finished {ordinal(place)}."


def _next(view: TournamentView, entrant: Entrant, match: MatchView, name: str) -> Json:
    others = [side for side in match.sides if side.entrant is not entrant and side.label != "Bye"]
    return {
        "id": match.id,
        "round": match.round.title,
        "best_of": match.round.best_of,
        "against": listing([_opponent(view, side) for side in others], 4),
        "battle": match.battle and match.battle.id,
        # To the minute, or every write would be news to every entrant's phone.
        "expected_at": match.expected_at and round(match.expected_at / 60) * 60,
        "waits_for": to_player(_waits_for(view, match), name),
    }


def _source(view: TournamentView, feed: Feed | None) -> tuple[MatchView, int] | None:
    """The match that fills a side, and the place in it. A bye is passed over."""
    if feed is None or (source := view.matches.get(feed.source)) is None:
        return None
    if source.is_real:
        return source, feed.place
    return next((_source(view, side.feed) for side in source.sides if side.label != "Bye"), None)


def _has_its_sides(match: MatchView) -> bool:
    return len(match.sides) == 2 and all(side.entrant for side in match.sides)


def _opponent(view: TournamentView, side: SideView) -> str:
    found = None if side.entrant else _source(view, side.feed)
    if found is None or len(found[0].sides) != 2:
        return side.label
    source, place = found
    which = source.title if _has_its_sides(source) else f"match {source.id}"
    return f"the {'winner' if place == 1 else 'loser'} of {which}"


def _waits_for(view: TournamentView, match: MatchView) -> str:
    if match.battle:
        return ""
    if view.phase is Phase.PAUSED:
        return "The host has paused the tournament."
    if match.stage is Stage.READY:
        return f"It waits because {match.hindrance}." if match.hindrance else "It is about to be called."
    sources = [found[0] for side in match.sides if not side.entrant and (found := _source(view, side.feed))]
    if len(sources) != 1:
        return "It waits for earlier matches to end."
    if battle := sources[0].battle:
        return (
            f"It waits for that match, {'now playing in' if battle.running else 'called to'} {battle.name}."
        )
    return "It waits for that match, which has yet to be called."
