"""What the staff page shows. Each thing that can be acted on comes with its mark, as `seen`."""

from collections.abc import Iterator

from console.desk import undo
from console.desk.core.action import Desk
from console.desk.discord import members
from console.desk.floor.state import BattleInfo
from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged, ResultFilter
from console.desk.lan import access
from console.desk.league import bans, categories, finding, roster
from console.desk.staff import second_desk
from console.desk.tournaments import state as tournaments
from console.desk.tournaments.view import MatchView, Phase, TournamentView
from console.lobby import Shape
from console.names import name_key
from console.tournament.model import Match
from console.views.state import Json, WebState

MOST_PEOPLE, MOST_RESULTS = 8, 25


def desk(state: WebState) -> Json:
    at = state.officials.desk
    return {
        "categories": [
            shown | {"draws": category.draws, "alone": category.shape is Shape.COOP}
            for shown, category in zip(state.lobby["categories"], state.floor.categories, strict=True)
        ],
        "battles": [_battle(state, battle) for battle in state.floor.battles.values()],
        "players": state.whole["players"],
        "claims": [*_phone_claims(at), *_discord_claims(at)],
        "tournaments": [{"id": each.id, "name": each.setup.name} for each in state.tournaments.views],
        "revision": [state.recent.revision, *(entry.id for entry in undo.activity(at, 1))],
    }


def people(at: Desk, search: str) -> Json:
    """The first few on the roster whom that text finds, and whether it would be a new player's name."""
    index, typed = finding.Index(roster.members(at)), name_key(search)
    found = list({m.id: m for m in (*index.starting_with(search), *index.containing(search))}.values())
    is_new = bool(typed) and not roster.find(at, [search])
    if not found and (alike := index.resembling(search)):
        found = [alike]
    banned = bans.barring(at, (member.id for member in found))
    return {
        "search": search,
        "people": [
            {
                "id": member.id,
                "name": member.name,
                "details": finding.details(member),
                "here": member.here,
                "ban": f"Banned {banned[member.id].term}" if member.id in banned else "",
            }
            for member in found[:MOST_PEOPLE]
        ],
        "more": max(0, len(found) - MOST_PEOPLE),
        "new": is_new,
        "like_a_banned_name": is_new and bool(bans.disguises(at, [search])),
    }


def results(at: Desk, search: str) -> Json:
    with at.reading():
        found = result_log.page(at, ResultFilter(search)).results[:MOST_RESULTS]
        return {"results": [_result(at, each) for each in found]}


def matches(at: Desk, shown: TournamentView) -> Json:
    drawn = tournaments.get(at, shown.id).draw.by_id
    playable = [
        match for match in shown.matches.values() if match.has_sides and shown.phase is not Phase.ENTRIES
    ]
    return {
        "phase": shown.phase.value,
        "waiting_for": shown.waiting_for,
        "entrants": [entrant.name for entrant in shown.entrants.values()],
        "champions": [entrant.name for entrant in shown.champions],
        "matches": [_match(shown, match, drawn[match.id]) for match in playable],
    }


def _phone_claims(at: Desk) -> Iterator[Json]:
    for claim in access.phones(at, access.PhoneStatus.PENDING):
        yield {
            "path": f"phones/{claim.id}",
            "title": f"Phone {claim.number}",
            "text": access.request(at, claim),
        }


def _discord_claims(at: Desk) -> Iterator[Json]:
    for claim in members.listed(at, members.MemberStatus.PENDING):
        yield {"path": f"members/{claim.id}", "title": "On Discord", "text": members.request(at, claim)}


def _battle(state: WebState, battle: BattleInfo) -> Json:
    report, billing = state.reports.get(battle.id), state.billings.get(battle.id)
    obstacle = "" if battle.running else state.obstacle(battle)
    return state.battles[battle.id] | {
        "seen": second_desk.mark_of_battle(battle),
        "billing": billing.title if billing else "",
        "obstacle": obstacle and f"It {obstacle}.",
        "free": 0 if battle.reserved else battle.capacity - len(battle.seated),
        "disputed": bool(report and report.disputed),
        "reports": [{"ranks": each, "words": report.account(each)} for each in report.versions]
        if report
        else [],
    }


def _result(at: Desk, result: Logged) -> Json:
    category = categories.get(at, result.category)
    history = [{"at": result.recorded_at, "actor": result.recorded_by, "what": "Recorded"}]
    for each in result_log.amendments(at, result.id) if result.amended else ():
        history.append({"at": each.at, "actor": each.actor, "what": each.details.replace("\n", "; ")})
    return {
        "id": result.id,
        "seen": second_desk.mark_of_result(at, result),
        "category": category.key,
        "draws": category.draws,
        "played_at": result.played_at,
        "headline": result.headline,
        "score": result.score,
        "headline_score": result.headline_score,
        "voided": bool(result.voided),
        "sides": [[part.name for part in side] for side in result.sides],
        "history": history,
    }


def _match(shown: TournamentView, match: MatchView, drawn: Match) -> Json:
    sides = [side for side in match.sides if side.entrant and not (side.absent and match.is_open)]
    return {
        "id": match.id,
        "seen": second_desk.mark_of_match(drawn),
        "round": match.round.title,
        "title": match.title,
        "stage": match.stage.value,
        "battle": match.battle.name if match.battle else "",
        "hindrance": match.hindrance,
        "draws": shown.category.draws and not match.needs_winner,
        "score": match.score,
        "walkover": match.walkover,
        "sides": [{"entrant": s.entrant.id, "name": s.label, "rank": s.rank} for s in sides if s.entrant],
    }
