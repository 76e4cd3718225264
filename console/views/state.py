"""Everything that the pages show, read once for all of them, and its public part as JSON."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from console.desk import challenges
from console.desk.challenges import Challenge
from console.desk.core.action import Desk
from console.desk.floor import messages, presence
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import Attendee, BattleInfo, read_floor
from console.desk.juggling import proposals
from console.desk.ladder import result_log
from console.desk.lan import access, ready_check, reported_results, self_service
from console.desk.league.categories import CategoryInfo
from console.desk.queues import notes as queue_notes
from console.desk.queues import tickets as queue_tickets
from console.desk.queues.claims import QueueClaimant
from console.desk.tournaments.view import billings, may_be_drawn
from console.juggler.waits import Wait
from console.lobby import State
from console.views.hold_ups import HoldUps
from console.views.recent_waits import RecentWaits
from console.views.tournaments import CurrentTournaments

Json = dict[str, Any]
NEWS_FOR = 2 * 3600  # seconds


class WebState:
    def __init__(self, desk: Desk, hold_ups: HoldUps, waits: RecentWaits) -> None:
        with desk.reading():
            self.floor = floor = read_floor(desk)
            self.officials = Officials(desk, floor)
            self.hold_ups = hold_ups.of(self.officials)
            self.checks = ready_check.checks(desk, floor)
            self.billings = billings(desk, floor)
            self.reports = reported_results.open_reports(desk, floor)
            self.invitations = self_service.invitations(desk, floor)
            self.proposal = proposals.current(desk, floor)
            self.offers = queue_tickets.by_player(desk, floor)
            self.ticket_notes = queue_notes.read({a.ticket for a in floor.attendees.values() if a.ticket})
            self.matched = {p.ticket for claim in QueueClaimant().waiting(desk, floor) for p in claim.players}
            self.code = access.event_code(desk)
            self.projector_key = access.projector_key(desk)
            self.messages = messages.latest(desk, desk.clock() - NEWS_FOR)
            self.recent = result_log.recent(desk, desk.clock() - NEWS_FOR)
            self.phones = {
                phone.digest: phone for status in access.LIVE for phone in access.phones(desk, status)
            }
            self.keys = {key.digest: key for key in access.keys(desk)}
            self.challenges: dict[int, list[Challenge]] = defaultdict(list)
            for challenge in challenges.pending(desk):
                for player in challenge.players:
                    self.challenges[player].append(challenge)
        self.categories = {category.id: category for category in floor.categories}
        self.tournaments = CurrentTournaments(desk)
        self._waits = waits
        self._has_a_game: dict[int, bool] = {}  # by party

    @property
    def waits(self) -> dict[int, Wait]:
        return self._waits.on(self.floor)

    def party_has_a_game(self, member: Attendee) -> bool:
        if member.party is not None and member.party not in self._has_a_game:
            self._has_a_game[member.party] = presence.has_a_game(self.officials, self.floor.party_of(member))
        return member.party is None or self._has_a_game[member.party]

    @cached_property
    def battles(self) -> dict[int, Json]:
        return {number: self._battle(battle) for number, battle in self.floor.battles.items()}

    @cached_property
    def lobby(self) -> Json:
        """What every phone is sent, and so kept small."""
        return {
            "categories": [_category(category) for category in self.floor.categories],
            "battles": list(self.battles.values()),
            "waiting": [attendee.id for attendee in self.floor.pool if attendee.state is State.READY],
        }

    @cached_property
    def whole(self) -> Json:
        return self.lobby | {"players": [self.player(each) for each in self.floor.attendees.values()]}

    @cached_property
    def proposed(self) -> dict[int, Json]:
        """The moves that await the operator's Apply, by player."""
        return {
            each.player: move(
                each.name, self.battle_name(each.source), self.battle_name(each.target), each.because
            )
            for each in (self.proposal.standing if self.proposal else ())
        }

    def obstacle(self, battle: BattleInfo) -> str:
        """The floor's or the referee's, as the end of a sentence about the battle. Empty if it can start."""
        held = self.hold_ups.get(battle.id)
        return f"cannot start: {held.public}" if held and held.blocks else self.floor.obstacle(battle)

    def battle_name(self, battle: int | None) -> str | None:
        return None if battle is None else self.floor.battles[battle].name

    def player(self, attendee: Attendee) -> Json:
        return {
            "id": attendee.id,
            "name": attendee.name,
            "state": attendee.state.value,
            "battle": attendee.battle,
            "queue": None if attendee.queue is None else self.categories[attendee.queue].key,
            "waiting_since": attendee.waiting_since,
            "level": attendee.level,
            "ratings": attendee.ratings,
        }

    def _battle(self, battle: BattleInfo) -> Json:
        check = self.checks.get(battle.id)
        return {
            "id": battle.id,
            "name": battle.name,
            "stations": self.floor.where(battle),
            "draws": may_be_drawn(battle, self.billings.get(battle.id)),
            "category": battle.category.key,
            "seats": battle.capacity,
            "lacks": battle.lacks,
            "reserved": battle.reserved,
            "started_at": battle.started_at,
            "game": reported_results.game_of(battle) if battle.running else None,
            "series": battle.series and {"best_of": battle.series.best_of, "wins": battle.series.wins},
            "players": [player.name for player in battle.players],
            "teams": [[player.name for player in team] for team in battle.teams],
            "next": [player.name for player in battle.seated] if battle.running else [],
            "awaited": [player.name for player in check.awaited(battle)] if check else [],
        }


def move(player: str, source: str | None, target: str | None, because: str) -> Json:
    return {"player": player, "from": source, "to": target, "because": because}


def _category(category: CategoryInfo) -> Json:
    return {
        "key": category.key,
        "title": category.title,
        "colour": category.colour,
        "min_players": category.min_players,
        "max_players": category.max_players,
        "min_level": category.min_level,
        "rated": category.rating.rated,
        "challenges": challenges.takes_challenges(category),
    }
