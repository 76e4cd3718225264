"""What one player's phone shows."""

from console.desk import challenges
from console.desk.challenges import Challenge
from console.desk.floor.notices import Notice
from console.desk.floor.state import Attendee
from console.desk.lan import reported_results
from console.desk.lan.access import Phone, PhoneStatus
from console.desk.league.bans import Ban
from console.flexmatch.search.blockers import Cause
from console.lobby import Preference, State
from console.views import tournaments
from console.views.explanations import Explanations
from console.views.news import News
from console.views.second_person import reason_for_seat, to_player
from console.views.state import Json, WebState

_WORDS = {preference: preference.word for preference in Preference}
# The queue's own sentences quote rules and other players' attributes, which are the operator's business.
_HINDRANCES: dict[str, str] = {
    Cause.RULE: "Those who are in it do not make a match by its rules yet.",
    Cause.TOO_FEW: "It needs more players.",
    Cause.SIZES: "The parties that are in it do not add up to teams yet.",
    Cause.ATTRIBUTE: "It needs a detail about you that is missing. Ask at the desk.",
    Cause.PARTY: "Your party is larger than its teams.",
}


def view(state: WebState, explanations: Explanations, news: News, phone: Phone) -> Json:
    if phone.status == PhoneStatus.PENDING:
        return {"name": phone.name, "state": "pending", "number": phone.number}
    return of_player(state, explanations, news, phone.player, phone.name)


def of_player(state: WebState, explanations: Explanations, news: News, player: int, name: str) -> Json:
    always = {
        "challenges": [_challenge(state, c, player) for c in state.challenges.get(player, ())],
        "bans": [_ban(state, ban) for ban in state.floor.bans if ban.player == player],
        "news": news.of(state, player, name),
        "tournaments": [tournaments.personal(each, player, name) for each in state.tournaments.views],
    }
    me = state.floor.attendees.get(player)
    if me is None:
        return {"id": player, "name": name, "state": "out"} | always
    why, why_at = _why(state, explanations, me) if me.state is State.READY else ("", None)
    return (
        state.player(me)
        | always
        | {
            "preferences": {c.key: _WORDS[me.preference(c.key)] for c in state.floor.categories},
            "seat": None if me.battle is None else state.battles[me.battle],
            "held_up": _hold_up(state, me) is not None,
            "because": _because(me),
            "why": to_player(why, me.name),
            "why_at": why_at,
            "wait": _wait(state, me),
            "call": _call(state, me),
            "match": _match(state, me),
            "report": _report(state, me),
            "party": [mate.name for mate in state.floor.party_of(me) if mate is not me],
            "rivals": bool(me.rivals),
            "party_has_game": state.party_has_a_game(me),
            "invited_by": [_named(host) for host, guest in state.invitations if guest is me],
            "invited": [_named(guest) for host, guest in state.invitations if host is me],
        }
    )


def _ban(state: WebState, ban: Ban) -> Json:
    key = None if ban.category is None else state.categories[ban.category].key
    return {"category": key, "until": ban.until, "sentence": f"You are banned {ban.extent}."}


def _named(attendee: Attendee) -> Json:
    return {"id": attendee.id, "name": attendee.name}


def _wait(state: WebState, me: Attendee) -> str:
    wait = state.waits.get(me.id) if me.state is State.READY and me.id not in state.proposed else None
    return wait.sentence if wait else ""


def _because(me: Attendee) -> str:
    """The juggler's reason completes "Because ..."; that of a challenge or a queue stands alone."""
    if not me.because:
        return ""
    if not me.manual:
        return reason_for_seat(me.because, me.name)
    return _capitalised(to_player(f"{me.because}.", me.name))


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _why(state: WebState, explanations: Explanations, me: Attendee) -> tuple[str, float | None]:
    """The sentence, and its time if it comes from a pass and so may be out of date."""
    if me.battle is not None or me.queue is not None or me.id in state.proposed:
        return _what_is_awaited(state, me), None
    if sentence := explanations.of(me):
        return sentence, explanations.at
    if state.floor.settings.automatic:
        return "You get a seat as soon as there is a game for you.", None
    return "You are in line for when the host next gives out seats.", None


def _what_is_awaited(state: WebState, me: Attendee) -> str:
    if me.battle is not None:
        battle = state.floor.battles[me.battle]
        if held := _hold_up(state, me):
            return f"{battle.name} cannot start{'' if held.blocks else ' with you'}: {held.public}."
        obstacle = state.floor.obstacle(battle)
        return f"{battle.name} {obstacle}." if obstacle else ""
    if me.ticket in state.matched:
        return "The queue has found your match, which waits for a free battle."
    if me.queue is not None:
        note = state.ticket_notes.get(me.ticket or 0)
        hindrance = _HINDRANCES.get(note.hindrance.cause, "") if note and note.hindrance else ""
        return f"You are in the {state.categories[me.queue].title} queue. {hindrance}".strip()
    return f"A seat in {state.proposed[me.id]['to']} is proposed for you. The host has yet to confirm it."


def _hold_up(state: WebState, me: Attendee) -> Notice | None:
    held = state.hold_ups.get(me.battle or 0)
    return held if held and (held.blocks or me.id in held.left_out) else None


def _call(state: WebState, me: Attendee) -> Json | None:
    check = state.checks.get(me.battle or 0)
    call = check.calls.get(me.id) if check else None
    if call is None or me.state is not State.READY:
        return None
    return {"asked_at": call.asked_at, "deadline": call.deadline, "answered": bool(call.answered)}


def _match(state: WebState, me: Attendee) -> Json | None:
    offer = state.offers.get(me.id)
    if offer is None:
        return None
    return {
        "teams": [[player.name for player in team] for team in offer.teams],
        "deadline": offer.deadline,
        "answered": me.id not in offer.awaited,
    }


def _report(state: WebState, me: Attendee) -> Json | None:
    report = state.reports.get(me.battle or 0)
    if report is None or me.state is not State.PLAYING:
        return None
    versions = [
        {
            "ranks": ranks,
            "words": reported_results.in_words(report.battle, ranks, me.id),
            "by": [player.name for player in report.backers(ranks)],
            "mine": report.votes.get(me.id) == ranks,
        }
        for ranks in report.versions
    ]
    return {"versions": versions, "disputed": report.disputed, "answered": me.id in report.votes}


def _challenge(state: WebState, challenge: Challenge, player: int) -> Json:
    mine = challenge.challenger == player
    return {
        "id": challenge.id,
        "category": state.categories[challenge.category].key,
        "opponent": challenge.challenged_name if mine else challenge.challenger_name,
        "mine": mine,
        "status": challenge.status.value,
        "expires_at": challenge.expires_at,
        "declining_forfeits": not mine
        and challenges.declining_forfeits(state.officials.desk, state.floor, challenge),
        "under_way": challenges.under_way(state.floor, challenge),
    }
