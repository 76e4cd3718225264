"""Reading tournaments, and entering and leaving them."""

from dataclasses import asdict

from console.desk.core.action import Edit
from console.desk.tournaments import diagram, entries, state, view
from console.errors import Refusal
from console.views import drawing, tournaments
from console.views.state import Json
from console.web.protocol.auth import CallerRole
from console.web.routes.endpoint import Routes
from console.web.routes.general_routes import ApiCall
from console.web.routes.schema import flag, text

ROUTES = Routes(CallerRole.TOKEN, CallerRole.KEY)
ON_A_PHONE = diagram.Sizes(box=200, side=24, caption=18, gutter=24, gap=8, heading=28)


@ROUTES.route("list_tournaments", "GET", "/tournaments", "Tournaments", *CallerRole)
def list_tournaments(call: ApiCall) -> Json:
    """Every tournament: those that have not ended first, and then the latest."""
    return {"tournaments": [each._asdict() for each in view.listed(call.desk)]}


@ROUTES.route("read_tournament", "GET", "/tournaments/{tournament}", "Tournament", *CallerRole)
def read_tournament(call: ApiCall, tournament: int) -> Json:
    """Its entrants, matches and tables. Until it begins, the matches are those that it would begin with."""
    return tournaments.whole(call.hub.state().tournaments.get(tournament))


@ROUTES.route(
    "read_bracket",
    "GET",
    "/tournaments/{tournament}/bracket",
    "Drawing",
    *CallerRole,
    section=text("The `section` of some of its rounds."),
)
def read_bracket(call: ApiCall, tournament: int, section: str) -> Json:
    """A section as a phone draws it. A token's own entrant is picked out."""
    shown = call.hub.state().tournaments.get(tournament)
    if section not in diagram.bands(shown):
        raise Refusal(f"{shown.setup.name} has no section '{section}'.")
    own = shown.next_up(call.caller.phone.player) if call.caller.phone else None
    laid_out = diagram.lay_out(shown, ON_A_PHONE, [section])
    return asdict(drawing.draw(shown, laid_out, ON_A_PHONE, own.entrant.id if own else None))


@ROUTES.action("enter_tournament", "/players/{player}/tournaments/{tournament}/enter")
def enter_tournament(edit: Edit, player: int, tournament: int) -> str:
    """Enter a tournament that has `open_entry` and has not begun."""
    return entries.enter_oneself.within(edit, tournament, player)


@ROUTES.action(
    "withdraw_from_tournament",
    "/players/{player}/tournaments/{tournament}/withdraw",
    forfeit=flag("If false, it is refused once the tournament has begun."),
)
def withdraw_from_tournament(edit: Edit, player: int, tournament: int, forfeit: bool = True) -> str:
    """Withdraw. Once it has begun, the player's remaining matches are walkovers. A team needs the host."""
    cup = state.get(edit.desk, tournament)
    if cup.begun and not forfeit:
        raise Refusal(f"{cup.name} has begun in the meantime, so withdrawing would now give up matches.")
    return entries.leave.within(edit, tournament, player)
