"""A tournament as any screen shows it. Every sentence here may be shown to players, but for `objection`.

`show` gives a `TournamentView`. Its `sections` are the parts that are drawn apart: Winners, Losers, Finals,
each group, Bracket or Rounds. A section has rounds from left to right, and a round has its matches from top
to bottom. Byes and void matches are there too, so a bracket keeps its shape; leave out those that are not
`is_real` in a list. Draw a line from each side's `feed.source`, if that is a match of the same section.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from console.desk.core.action import Desk
from console.desk.floor import reservations
from console.desk.floor.state import BattleInfo, Floor, read_floor
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import state
from console.desk.tournaments.calling import Call
from console.desk.tournaments.outlook import Outlook
from console.desk.tournaments.state import Entrant, Setup
from console.memory import without_cycle_collection
from console.store import bulk
from console.tournament.model import Feed, Format, Match, Round, Slot, Status, Table
from console.tournament.tables import MEANINGS as MEANINGS  # of each column of a table
from console.words import count, listing, ordinal

MOST_CAUSES = 3


class Phase(StrEnum):
    ENTRIES = "entries"  # it has not begun; the draw shows how it would begin now
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


class Stage(StrEnum):
    WAITING = "waiting"  # for its sides
    READY = "ready"  # for a battle, or for its players
    CALLED = "called"
    PLAYING = "playing"
    DONE = "done"
    BYE = "bye"
    VOID = "void"


_STAGES = {status: Stage(status) for status in Status}


class Listed(NamedTuple):
    id: int
    name: str
    begun_at: float | None
    ended_at: float | None


class SideView(NamedTuple):
    entrant: Entrant | None
    label: str  # the entrant's name, or "Winner of W1.2", "1st in Group A" or "Bye"
    feed: Feed | None
    rank: int | None  # once it is over; None for one who did not play
    won: bool
    wins: int | None  # games of a series, also while it runs
    absent: bool = False  # they did not come to this match, or withdrew before it


class MatchView(NamedTuple):
    id: str
    round: Round
    stage: Stage
    sides: tuple[SideView, ...]
    score: str  # as it was recorded
    walkover: bool
    needs_winner: bool
    if_needed: bool  # the replay of a grand final
    battle: BattleInfo | None
    expected_at: float | None  # when it should be called
    hindrance: str  # why one that is ready has no battle, as a clause
    objection: str  # the referee's, for the host alone, who can `matches.allow` it
    result: int | None

    @property
    def is_real(self) -> bool:
        return self.stage not in (Stage.BYE, Stage.VOID)

    @property
    def is_open(self) -> bool:
        return self.is_real and self.stage is not Stage.DONE

    @property
    def has_sides(self) -> bool:
        return self.is_real and self.stage is not Stage.WAITING

    @property
    def winner(self) -> str | None:
        return next((side.label for side in self.sides if side.won), None)

    @property
    def is_draw(self) -> bool:
        return len(self.sides) == 2 and self.stage is Stage.DONE and not (self.walkover or self.winner)

    def figure(self, side: SideView) -> str:
        """What a bracket writes beside the name: its place in a heat, or its games of a series."""
        if len(self.sides) > 2 and side.rank:
            return ordinal(side.rank)
        return "" if side.wins is None else str(side.wins)

    @property
    def title(self) -> str:
        labels = [side.label for side in self.sides]
        return " v ".join(labels) if len(labels) == 2 else listing(labels)


class RoundView(NamedTuple):
    round: Round
    matches: Sequence[MatchView]  # none if it has yet to be paired


class Billing(NamedTuple):
    """A match as its battle announces it."""

    tournament: str
    round: str
    sides: tuple[str, ...]  # the entrants' names, in the order of the battle's teams
    needs_winner: bool

    @property
    def title(self) -> str:
        return f"{self.tournament}, {self.round}"


class NextUp(NamedTuple):
    entrant: Entrant
    match: MatchView | None
    sentence: str  # names the entrant, so it suits the host's Why as well as a phone


@dataclass(frozen=True)
class TournamentView:
    id: int
    setup: Setup
    category: CategoryInfo
    phase: Phase
    entrants: Mapping[int, Entrant]  # by id, best seed first
    rounds: Sequence[RoundView]
    standings: Table  # in a knock-out, those who are still in share first place and are not `settled`
    groups: Sequence[Table]
    finishes_at: float | None  # as expected, or as it was
    waiting_for: str  # a sentence; empty if nothing holds it up
    now: float

    @cached_property
    def matches(self) -> dict[str, MatchView]:
        return {match.id: match for round in self.rounds for match in round.matches}

    @cached_property
    def sections(self) -> dict[str, list[RoundView]]:
        found: dict[str, list[RoundView]] = {}
        for each in self.rounds:
            found.setdefault(each.round.section, []).append(each)
        return found

    @property
    def has_undrawn(self) -> bool:
        """Whether some who entered alone have yet to be drawn into teams."""
        return self.setup.team_size > 1 and not all(each.is_team for each in self.entrants.values())

    @cached_property
    def out(self) -> set[int]:
        """The entrants who have no match to come. In heats that is known before their place is."""
        plan = self.setup.plan
        by_heats = plan.format is Format.HEATS and plan.advance > 0
        beaten = {row.entrant for row in self.standings.rows if row.settled or (by_heats and row.place > 1)}
        return beaten | {each.id for each in self.entrants.values() if each.withdrawn}

    @property
    def champions(self) -> list[Entrant]:
        """Several, if no tie-break parts them."""
        first = [row.entrant for row in self.standings.rows if row.place == 1]
        return [self.entrants[each] for each in first] if self.phase is Phase.FINISHED else []

    def next_up(self, player: int) -> NextUp | None:
        """None for somebody who has not entered."""
        if (entrant := self._entrant_of.get(player)) is None:
            return None
        match = None if entrant.withdrawn or self.phase is Phase.ENTRIES else self._next_match.get(entrant.id)
        return NextUp(entrant, match, self._about_match(entrant, match) if match else self._about(entrant))

    @cached_property
    def sitting_out(self) -> set[int]:
        """The entrants who have the bye of the round in play, and so no match until the next is paired."""
        if not self.setup.plan.is_paired_by_round or self.phase is Phase.FINISHED:
            return set()
        latest = next((each.matches for each in reversed(self.rounds) if each.matches), ())
        byes = (match for match in latest if match.stage is Stage.BYE)
        return {side.entrant.id for match in byes for side in match.sides if side.entrant}

    @cached_property
    def _entrant_of(self) -> dict[int, Entrant]:
        return {player: entrant for entrant in self.entrants.values() for player in entrant.players}

    @cached_property
    def _next_match(self) -> dict[int, MatchView]:
        coming = [match for match in self.matches.values() if match.is_open]
        coming.sort(key=lambda match: (match.battle is None, match.expected_at or 0, match.round.number))
        return {side.entrant.id: match for match in reversed(coming) for side in match.sides if side.entrant}

    def _about_match(self, entrant: Entrant, match: MatchView) -> str:
        others = [side.label for side in match.sides if side.entrant is not entrant and side.label != "Bye"]
        spoken = [
            f"the {o[0].lower()}{o[1:]}" if o.startswith(("Winner of", "Loser of")) else o for o in others
        ]
        what = f"{listing(spoken)} in {self.setup.name}, {match.round.title}"
        if match.battle:
            verb = "is playing" if match.battle.running else "is called to play"
            return f"{entrant.name} {verb} {what}, at {match.battle.name}."
        soon = "" if match.expected_at is None else f", {_in(match.expected_at - self.now)}"
        return f"{entrant.name} next plays {what}{soon}{f': {match.hindrance}' if match.hindrance else ''}."

    def _about(self, entrant: Entrant) -> str:
        name, starts_at = self.setup.name, self.setup.starts_at
        if self.phase is Phase.ENTRIES:
            soon = "" if starts_at is None else f", which begins {_in(starts_at - self.now)}"
            return f"{entrant.name} has entered {name}{soon}."
        if entrant.withdrawn:
            return f"{entrant.name} has withdrawn from {name}."
        if entrant.id in self.sitting_out:
            return f"{entrant.name} has a bye in this round of {name}."
        for row in (row for row in self.standings.rows if row.entrant == entrant.id and row.settled):
            return f"{entrant.name} finished {ordinal(row.place)} in {name}."
        return f"{entrant.name} waits for the other matches of {name} to end."


def listed(desk: Desk) -> list[Listed]:
    """Those that have not ended first, and then the latest."""
    with desk.reading():
        order = "ended_at IS NOT NULL, id DESC"
        return [
            Listed(*row)
            for row in bulk.execute(f"SELECT id, name, begun_at, ended_at FROM tournament ORDER BY {order}")
        ]


def show(desk: Desk, tournament: int) -> TournamentView:
    with without_cycle_collection(), desk.reading():
        return _Viewer(desk, read_floor(desk), state.get(desk, tournament)).view()


def current(desk: Desk) -> list[TournamentView]:
    """Those that have not ended, or did within a day. Oldest first."""
    with desk.reading():
        return [_Viewer(desk, read_floor(desk), cup).view() for cup in state.watched(desk)]


def billings(desk: Desk, floor: Floor) -> dict[int, Billing]:
    """By battle, for those that have a tournament's match."""
    found = {}
    for cup in state.unfinished(desk) if state.fixtures_on(floor) else ():
        for meeting, battle in cup.battles(floor).items():
            if match := cup.draw.by_meeting.get(meeting):
                owners = [cup.entrant_of.get(team[0].id) for team in battle.teams]
                sides = tuple(owner.name for owner in owners if owner) if all(owners) else ()
                found[battle.id] = Billing(cup.name, match.round.title, sides, match.needs_winner)
    return found


def may_be_drawn(battle: BattleInfo, billing: Billing | None) -> bool:
    """Whether to offer a draw. An elimination match needs a winner, but one game of its series does not."""
    return battle.category.draws and not (billing and billing.needs_winner and not battle.series)


class _Viewer(Outlook):
    def view(self) -> TournamentView:
        cup = self.cup
        by_round: dict[Round, list[MatchView]] = {round: [] for round in cup.draw.rounds}
        for match in cup.draw.matches:
            by_round[match.round].append(self._match(match))
        return TournamentView(
            cup.id,
            cup.setup,
            self.category,
            self._phase,
            cup.entrants,
            [RoundView(*each) for each in by_round.items()],
            cup.draw.standings,
            cup.draw.groups,
            self.now + self.forecast.finish if self.forecast else cup.ended_at,
            self._waiting_for(),
            self.now,
        )

    @property
    def _phase(self) -> Phase:
        if self.cup.finished or not self.cup.begun:
            return Phase.FINISHED if self.cup.finished else Phase.ENTRIES
        return Phase.PAUSED if self.cup.paused else Phase.RUNNING

    @cached_property
    def _calls(self) -> dict[str, Call]:
        calls = {call.match.id: call for call in self.calls()}
        if first := next((call.claim for call in calls.values() if call.claim), None):
            vacancy = reservations.find_battle(self.floor, first, reservations.savings(self.desk, self.floor))
            if vacancy.battle is None:
                has_any = any(
                    battle.category.id == self.category.id for battle in self.floor.battles.values()
                )
                cause = (
                    f"no {self.category.title} battle is free ({vacancy.why_not.removesuffix('.')})"
                    if has_any
                    else f"there is no {self.category.title} battle"
                )
                calls |= {id: call._replace(hindrance=cause) for id, call in calls.items() if call.claim}
        return calls

    def _waiting_for(self) -> str:
        cup = self.cup
        if not cup.begun:
            if cup.shortfall:
                return f"It cannot begin yet: {cup.shortfall}."
            if cup.setup.starts_at is None or cup.paused:
                return "It waits for the host to begin it."
            return f"It begins {_in(cup.setup.starts_at - self.now)}."
        if cup.paused and not cup.finished:
            return "It is paused."
        causes = list(dict.fromkeys(call.hindrance for call in self._calls.values() if call.hindrance))
        if causes:
            more = f"; and {len(causes) - MOST_CAUSES} more" if len(causes) > MOST_CAUSES else ""
            return f"Matches wait because {'; '.join(causes[:MOST_CAUSES])}{more}."
        if called := [battle.name for battle in self.battles.values() if not battle.running]:
            return f"It waits for {listing(called)} to start."
        return (
            f"It waits for the result from {listing([b.name for b in self.battles.values()])}."
            if self.battles
            else ""
        )

    def _match(self, match: Match) -> MatchView:
        fixture, battle = self.cup.fixtures.get(match.meeting), self.battles.get(match.meeting)
        call = self._calls.get(match.id)
        starts = self.forecast.starts.get(match.id) if self.forecast and not battle else None
        score = fixture.score if fixture else ""
        wins = self._wins(match, battle, score) if match.round.best_of > 1 else {}
        winner = match.winner
        return MatchView(
            match.id,
            match.round,
            (Stage.PLAYING if battle.running else Stage.CALLED) if battle else _STAGES[match.status],
            tuple(self._side(match, slot, winner, wins) for slot in match.slots),
            score,
            match.walkover,
            match.needs_winner,
            match.if_needed,
            battle,
            None if starts is None else self.now + starts,
            call.hindrance if call else "",
            call.objection.clause if call and call.objection else "",
            fixture.result if fixture else None,
        )

    def _side(self, match: Match, slot: Slot, winner: int | None, wins: Mapping[int, int]) -> SideView:
        if slot.entrant is None:
            return SideView(
                None, "Bye" if slot.empty else self._source(slot.feed), slot.feed, None, False, None
            )
        entrant = self.cup.entrants[slot.entrant]
        rank = match.ranks.get(entrant.id) if match.status is Status.DONE else None
        absent = bool(match.meeting) and entrant.id not in (match.playing or match.ranks)
        won = entrant.id == winner
        return SideView(entrant, entrant.name, slot.feed, rank, won, wins.get(entrant.id), absent)

    def _source(self, feed: Feed | None) -> str:
        """A bye is passed over, as it is no match to win."""
        assert feed is not None
        source = self.cup.draw.by_id.get(feed.source)
        if source and source.status is Status.BYE:
            return self._source(next(slot.feed for slot in source.slots if not slot.empty))
        if source and len(source.slots) == 2:
            return f"{'Winner' if feed.place == 1 else 'Loser'} of {feed.source}"
        return f"{ordinal(feed.place)} in {feed.source}"

    def _wins(self, match: Match, battle: BattleInfo | None, score: str) -> dict[int, int]:
        if battle and battle.series:
            owners = (self.cup.entrant_of.get(team[0].id) for team in battle.teams)
            return {owner.id: won for owner, won in zip(owners, battle.series.wins, strict=False) if owner}
        figures = score.replace("-", "–").replace(":", "–").split("–")
        if len(figures) != len(match.ranks) or not all(figure.strip().isdecimal() for figure in figures):
            return {}
        return dict(
            zip(
                sorted(match.ranks, key=match.ranks.__getitem__),
                sorted(map(int, figures), reverse=True),
                strict=True,
            )
        )


def _in(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes >= 120:
        return f"in about {round(minutes / 60)} hours"
    return f"in about {count(minutes, 'minute')}" if minutes > 0 else "any moment now"
