"""Events and tournaments, as the public sees them. Use these while reading."""

from collections.abc import Iterator, Mapping

from console.desk.core.action import Desk
from console.desk.events import standings
from console.desk.events.events import Event
from console.desk.publishing.people import FORMER
from console.desk.tournaments import diagram
from console.desk.tournaments.state import Entrant
from console.desk.tournaments.view import MatchView, Phase, SideView, Stage, TournamentView
from console.files.export.site import markup
from console.files.export.site.content import (
    Bracket,
    Entry,
    Link,
    MatchBox,
    MatchSide,
    Person,
    Placing,
    Table,
)
from console.files.export.site.event_pages import BOX_WIDTH, CAPTION_HEIGHT, SIDE_HEIGHT
from console.tournament import model
from console.words import count

_SIZES = diagram.Sizes(box=BOX_WIDTH, side=SIDE_HEIGHT, caption=CAPTION_HEIGHT)
EXPLAINED = 50  # how many of an event's places say where their points came from
People = Mapping[int, Person]


def event_path(event: int) -> str:
    return f"events/{event}.html"


def tournament_path(tournament: int) -> str:
    return f"tournaments/{tournament}.html"


def of_event(desk: Desk, event: Event, people: People) -> tuple[Entry, Table]:
    """Sign-ups and arrivals are left out: it names only those who played."""
    found = standings.of_event(desk, event)
    lines = [line for line in found.lines if people[line.player] is not FORMER]
    rows = [
        Placing(
            line.place,
            people[line.player],
            [str(line.points)],
            found.sum_of(line) if line.place <= EXPLAINED else "",
        )
        for line in lines
    ]
    winners = [people[line.player] for line in lines if line.place == 1 and line.points and not event.is_open]
    entry = Entry(
        Link(event.name, event_path(event.id)), f"{event.dates} · {count(found.games, 'game')}", winners
    )
    return entry, Table("Standings", ["Points"], rows, str(event.scoring))


def of_tournament(shown: TournamentView, begun_at: float, people: People) -> Entry:
    about = [shown.category.title, shown.setup.plan.caption, count(len(shown.entrants), "entrant")]
    about.append(markup.day(begun_at) if shown.phase is Phase.FINISHED else "under way")
    link = Link(shown.setup.name, tournament_path(shown.id))
    return Entry(link, " · ".join(about), [_person(entrant, people) for entrant in shown.champions])


def brackets(shown: TournamentView, people: People) -> Iterator[Bracket]:
    """Laid out as the window does it. Tables are set apart, so that a phone need not scroll past them."""
    for band in diagram.bands(shown):
        drawn = diagram.lay_out(shown, _SIZES, [band])
        if not drawn.boxes:
            continue
        left, top = min(area.x for _, area in drawn.rounds), min(area.y for _, area in drawn.rounds)
        areas = [*(box.area for box in drawn.boxes.values()), *(area for _, area in drawn.rounds)]
        yield Bracket(
            drawn.bands[0][0] if drawn.bands else band,
            max(area.x + area.width for area in areas) - left,
            max(area.y + area.height for area in areas) - top,
            [(area.x - left, area.y - top, each.round.title) for each, area in drawn.rounds],
            [
                MatchBox(
                    area.x - left,
                    area.y - top,
                    _caption(match),
                    [_side(match, side, people) for side in match.sides],
                )
                for match, area in drawn.boxes.values()
            ],
            [[(x - left, y - top) for x, y in line.points] for line in drawn.lines],
        )


def tables(shown: TournamentView, people: People) -> list[Table]:
    def public(title: str, table: model.Table) -> Table:
        rows = []
        for row in table.rows:
            entrant = shown.entrants[row.entrant]
            person = _person(entrant, people)
            # Without figures it is a knock-out, where those who are still in have no place yet.
            if person is not FORMER and (row.settled or table.columns):
                members = [people[player] for player in entrant.players if entrant.is_team]
                detail = ", ".join(member.name for member in members if member is not FORMER)
                rows.append(Placing(row.place, person, [f"{figure:g}" for figure in row.figures], detail))
        return Table(title, table.columns, rows)

    return [*(public(group.title, group) for group in shown.groups), public("Standings", shown.standings)]


def _person(entrant: Entrant, people: People) -> Person:
    if entrant.is_team or not entrant.players:
        return Person(entrant.name)
    return people[next(iter(entrant.players))]


def _caption(match: MatchView) -> str:
    state = "walkover" if match.walkover else "playing" if match.stage is Stage.PLAYING else match.score
    return " · ".join(
        filter(None, (match.id, "if needed" if match.if_needed and match.is_open else "", state))
    )


def _side(match: MatchView, side: SideView, people: People) -> MatchSide:
    if side.entrant is None:
        return MatchSide(Person(side.label), False, "", is_known=False)
    figure = match.figure(side) or ("=" if match.is_draw else "")
    return MatchSide(_person(side.entrant, people), side.won, figure, is_known=True)
