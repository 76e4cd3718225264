"""What the staff page asks for and does."""

from console.desk.core.action import STAFF, Edit
from console.desk.ladder.results import MAX_SCORE, NewResult
from console.desk.league import categories
from console.desk.league.categories import MAX_PLAYERS
from console.desk.staff import chores
from console.errors import Refusal
from console.lobby import State
from console.views import staff_view
from console.views.state import Json
from console.web.protocol.auth import CallerRole
from console.web.routes.bot_routes import FORFEIT
from console.web.routes.endpoint import Routes
from console.web.routes.general_routes import ApiCall
from console.web.routes.lookup_routes import SEARCH
from console.web.routes.player_routes import CATEGORY, OUT, RANKS, STATE
from console.web.routes.schema import flag, many, text, whole

ROUTES = Routes(CallerRole.STAFF)
SEEN = text("The `seen` with which it was shown. If it has changed since, the request is refused.")
SCORE = text(longest=MAX_SCORE)
MATCH = text("A match's id, such as W2.1.")
IDS = many(whole(), most=MAX_PLAYERS)


@ROUTES.route("staff_read_name", "GET", "/staff/me", "ForStaff")
def read_name(call: ApiCall) -> Json:
    """Whose key this is."""
    return {"name": call.caller.actor.removeprefix(STAFF)}


@ROUTES.route("staff_find_people", "GET", "/staff/people", "ForStaff", search=SEARCH)
def find_people(call: ApiCall, search: str = "") -> Json:
    """People on the roster, by name, real name or seat."""
    return staff_view.people(call.desk, search)


@ROUTES.route("staff_find_results", "GET", "/staff/results", "ForStaff", search=SEARCH)
def find_results(call: ApiCall, search: str = "") -> Json:
    """The latest results, each with its history."""
    return staff_view.results(call.desk, search)


@ROUTES.route("staff_read_matches", "GET", "/staff/tournaments/{tournament}", "ForStaff")
def read_matches(call: ApiCall, tournament: int) -> Json:
    """The matches whose sides are known."""
    with call.desk.reading():
        return staff_view.matches(call.desk, call.hub.state().tournaments.get(tournament))


@ROUTES.action("staff_check_in", "/staff/check-in", name=text())
def check_in(edit: Edit, name: str) -> str:
    """Check somebody in. A new name joins the roster."""
    return chores.check_in.within(edit, name)


@ROUTES.action("staff_set_state", "/staff/players/{player}/state", state=STATE)
def set_state(edit: Edit, player: int, state: str) -> str:
    """Mark a player ready, away or spectating, or check them out."""
    if state == OUT:
        return chores.check_out.within(edit, player)
    return chores.set_state.within(edit, player, State(state))


@ROUTES.action(
    "staff_seat",
    "/staff/players/{player}/seat",
    battle=whole("Without it, to the pool."),
    seen_in=whole("The battle in which the player was shown. Without it, the pool."),
)
def seat(edit: Edit, player: int, battle: int | None = None, seen_in: int | None = None) -> str:
    """Move a player. Their party comes along."""
    return chores.seat.within(edit, player, battle, seen_in)


@ROUTES.action(
    "staff_start", "/staff/battles/{battle}/start", at_once=flag("Without a ready check."), seen=SEEN
)
def start(edit: Edit, battle: int, at_once: bool = False, seen: str | None = None) -> str:
    """Start a battle, or its ready check."""
    return chores.start.within(edit, battle, at_once, seen)


@ROUTES.action("staff_stop", "/staff/battles/{battle}/stop", seen=SEEN)
def stop(edit: Edit, battle: int, seen: str | None = None) -> str:
    """Stop a battle without a result."""
    return chores.stop.within(edit, battle, seen)


@ROUTES.action(
    "staff_finish",
    "/staff/battles/{battle}/result",
    ranks=RANKS,
    forfeit=FORFEIT,
    score=SCORE,
    seen=SEEN,
)
def finish(
    edit: Edit, battle: int, ranks: list[int], forfeit: bool = False, score: str = "", seen: str | None = None
) -> str:
    """Record a battle's result, which also settles a dispute."""
    return chores.finish.within(edit, battle, ranks, forfeit, score, seen)


@ROUTES.action("staff_dismiss_report", "/staff/battles/{battle}/dismiss", seen=SEEN)
def dismiss_report(edit: Edit, battle: int, seen: str | None = None) -> str:
    """Drop what the players reported. The game goes on."""
    return chores.dismiss_report.within(edit, battle, seen)


@ROUTES.action("staff_settle_claim", "/staff/phones/{phone}", approve=flag())
def settle_claim(edit: Edit, phone: int, approve: bool) -> str:
    """Approve or refuse a phone that asks to be a player."""
    return chores.settle_claim.within(edit, phone, approve)


@ROUTES.action("staff_settle_member", "/staff/members/{member}", approve=flag())
def settle_member(edit: Edit, member: int, approve: bool) -> str:
    """Approve or refuse a Discord account that asks to be a player."""
    return chores.settle_member.within(edit, member, approve)


@ROUTES.action(
    "staff_record",
    "/staff/results",
    category=CATEGORY,
    teams=many(IDS, "Players' ids.", MAX_PLAYERS),
    ranks=RANKS,
    score=SCORE,
    again=flag("Even if a game between them was recorded a moment ago."),
)
def record(
    edit: Edit, category: str, teams: list[list[int]], ranks: list[int], score: str = "", again: bool = False
) -> str:
    """Record a game that had no battle."""
    result = NewResult(teams, ranks, score=score)
    return chores.record.within(edit, categories.find(edit.desk, category).id, result, again)


@ROUTES.action("staff_correct", "/staff/results/{result}/correct", ranks=RANKS, score=SCORE, seen=SEEN)
def correct(
    edit: Edit, result: int, ranks: list[int], score: str | None = None, seen: str | None = None
) -> str:
    """Change a result's places, given in the order of its `sides`, and its score."""
    return chores.correct.within(edit, result, ranks, score, seen)


@ROUTES.action("staff_void", "/staff/results/{result}/void", voided=flag("A no restores it."), seen=SEEN)
def void(edit: Edit, result: int, voided: bool = True, seen: str | None = None) -> str:
    """Make a result count for nothing."""
    return chores.set_voided.within(edit, result, voided, seen)


@ROUTES.action("staff_begin_tournament", "/staff/tournaments/{tournament}/begin")
def begin_tournament(edit: Edit, tournament: int) -> str:
    """Begin a tournament that the host has set up."""
    return chores.begin_tournament.within(edit, tournament)


@ROUTES.action(
    "staff_decide_match",
    "/staff/tournaments/{tournament}/decide",
    match=MATCH,
    entrants=IDS,
    ranks=RANKS,
    score=SCORE,
    seen=SEEN,
)
def decide_match(
    edit: Edit,
    tournament: int,
    match: str,
    entrants: list[int],
    ranks: list[int],
    score: str = "",
    seen: str | None = None,
) -> str:
    """Record or correct a whole match. `ranks` are in the order of `entrants`."""
    if len(entrants) != len(ranks):
        raise Refusal("Each entrant needs a place.")
    return chores.decide_match.within(
        edit, tournament, match, dict(zip(entrants, ranks, strict=True)), score, seen
    )


@ROUTES.action(
    "staff_mark_absent", "/staff/tournaments/{tournament}/absent", match=MATCH, entrants=IDS, seen=SEEN
)
def mark_absent(edit: Edit, tournament: int, match: str, entrants: list[int], seen: str | None = None) -> str:
    """Those entrants lose the match by a walkover."""
    return chores.mark_absent.within(edit, tournament, match, entrants, seen)


@ROUTES.action("staff_reopen_match", "/staff/tournaments/{tournament}/reopen", match=MATCH, seen=SEEN)
def reopen_match(edit: Edit, tournament: int, match: str, seen: str | None = None) -> str:
    """Have a match played again. Its result becomes void."""
    return chores.reopen_match.within(edit, tournament, match, seen)
