"""What the floor and the event hear of tournaments."""

from collections.abc import Iterator

from console.desk.core.action import Desk, Edit
from console.desk.events.contests import Contest, Organiser
from console.desk.events.events import Event
from console.desk.floor.reservations import Claim, Claimant, Owner
from console.desk.floor.state import TOURNAMENT, Attendee, Floor
from console.desk.tournaments import matches, state, view
from console.desk.tournaments.calling import Caller
from console.desk.tournaments.outlook import Outlook
from console.desk.tournaments.state import Tournament
from console.files.export import recap
from console.tournament.model import Match, Status
from console.words import listing


class TournamentClaimant(Claimant):
    kind = TOURNAMENT

    def waiting(self, desk: Desk, floor: Floor) -> Iterator[Claim]:
        """The older tournament first. Somebody who is in two is claimed by one."""
        claimed: set[int] = set()
        for cup in state.unfinished(desk):
            for claim in Caller(desk, floor, cup).claims():
                if claimed.isdisjoint(players := [player.id for player in claim.players]):
                    claimed.update(players)
                    yield claim

    def needed_in(self, desk: Desk, floor: Floor) -> Iterator[tuple[int, float]]:
        for cup in state.unfinished(desk):
            yield from Outlook(desk, floor, cup).needed_in().items()

    def why(self, desk: Desk, attendee: Attendee) -> str:
        own = [cup.id for cup in state.unfinished(desk) if attendee.id in cup.entrant_of]
        return " ".join(found.sentence for cup in own if (found := view.show(desk, cup).next_up(attendee.id)))

    def best_of(self, desk: Desk, owner: Owner) -> int | None:
        cup = state.of_fixture(desk, owner.id)
        match = cup.match_of(owner.id) if cup else None
        return match.round.best_of if match else None

    def game_ended(self, edit: Edit, owner: Owner, result: int | None) -> None:
        """A match that was stopped is called again."""
        if result is not None:
            matches.take_result(edit, owner.id, result)


class TournamentOrganiser(Organiser):
    def contests(self, desk: Desk, event: Event) -> list[Contest]:
        return [_contest(cup) for cup in state.where(desk, "begun_at BETWEEN ? AND ?", *event.span)]


def _contest(cup: Tournament) -> Contest:
    """Its places count once it is over."""
    rows = cup.draw.standings.rows if cup.finished else ()
    place_of = {row.entrant: row.place for row in rows}
    places = {player: place_of[entrant.id] for player, entrant in cup.entrant_of.items() if rows}
    champion = listing([cup.entrants[row.entrant].name for row in rows if row.place == 1])
    rounds: dict[str, list[recap.Match]] = {}
    for match in sorted(cup.draw.matches, key=lambda match: match.round.number):
        if match.status is Status.DONE:
            rounds.setdefault(match.round.title, []).append(_told(cup, match))
    return Contest(
        cup.name, cup.setup.category, places, champion, [recap.Round(*each) for each in rounds.items()]
    )


def _told(cup: Tournament, match: Match) -> recap.Match:
    """The best side first, as in the score of a series."""
    sides = sorted(match.sides, key=lambda side: match.ranks.get(side, len(match.sides) + 1))
    fixture = cup.fixtures.get(match.meeting)
    score = "walkover" if match.walkover else fixture.score if fixture else ""
    return recap.Match(
        [cup.entrants[side].name for side in sides], None if match.winner is None else 0, score
    )
