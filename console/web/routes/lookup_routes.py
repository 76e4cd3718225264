"""What a phone looks up while one of its tabs is open, which would be too much to send to every phone."""

import math

from console.desk import challenges
from console.desk.core import stored_settings
from console.desk.floor.state import present
from console.desk.ladder import seasons
from console.desk.ladder.boards import Board, note_on_negatives
from console.desk.lan import self_service
from console.desk.league import attributes, categories
from console.desk.queues import tickets as queue_tickets
from console.names import search_key
from console.views.second_person import to_player
from console.views.state import Json
from console.web.protocol.auth import CallerRole
from console.web.routes.endpoint import Routes
from console.web.routes.general_routes import ApiCall
from console.web.routes.player_routes import CATEGORY
from console.web.routes.schema import choice, text, whole

ROUTES = Routes(CallerRole.TOKEN, CallerRole.KEY)
SEARCH = text("Part of a name. Case and accents do not matter.")
MOST_GUESTS = 8


@ROUTES.route(
    "read_board",
    "GET",
    "/board",
    "Board",
    *CallerRole,
    category=CATEGORY,
    board=choice(Board),
    limit=whole(high=10_000),
    around=whole("How many rows above and below its own a token gets.", 0, 100),
    search=SEARCH,
)
def read_board(
    call: ApiCall,
    category: str = "1v1",
    board: str = Board.SKILL,
    limit: int = 100,
    around: int = 0,
    search: str = "",
) -> Json:
    """A leaderboard, best first. Unless it searches, a token also gets its own row, however far down."""
    info = categories.pick(call.hub.state().floor.categories, category)
    standings = call.hub.standings.board(info.id, Board(board))
    if wanted := search_key(search):
        shown = [each for each in standings if wanted in search_key(each.name)][:limit]
    else:
        player = call.caller.phone.player if call.caller.phone else None
        own = next((line for line, each in enumerate(standings) if each.player == player), math.inf)
        shown = [each for line, each in enumerate(standings) if line < limit or abs(line - own) <= around]
    rows = [
        {
            "place": standing.place,
            "id": standing.player,
            "name": standing.name,
            "rating": round(standing.score),
            "figure": Board(board).figure(standing.score),
            "provisional": standing.provisional,
            "tier": standing.tier and {"name": standing.tier.name, "colour": standing.tier.colour},
            **{tally: getattr(standing.state, tally) for tally in ("wins", "losses", "draws")},
        }
        for standing in shown
    ]
    note = f"{note_on_negatives(shown)} {seasons.note_on_records(call.desk, info.id)}".strip()
    return {"category": info.key, "players": len(standings), "rows": rows, "note": note}


@ROUTES.route("read_standings", "GET", "/standings", "Standings", *CallerRole, limit=whole(high=10_000))
def read_standings(call: ApiCall, limit: int = 100) -> Json:
    """The latest event's standings across games, best first. A token also gets its own player's row."""
    table = call.hub.standings.of_latest_event()
    if table is None:
        return {"event": None, "open": False, "games": 0, "rows": [], "note": ""}
    own = call.caller.phone.player if call.caller.phone else None
    rows = [
        {
            "place": line.place,
            "id": line.player,
            "name": line.name,
            "points": line.points,
            "parts": table.parts_as_json(line),
        }
        for number, line in enumerate(table.lines)
        if number < limit or line.player == own
    ]
    event = table.event
    return {
        "event": event.name,
        "open": event.is_open,
        "games": table.games,
        "rows": rows,
        "note": str(event.scoring),
    }


@ROUTES.route("read_rivals", "GET", "/players/{player}/rivals", "Rivals", category=CATEGORY)
def read_rivals(call: ApiCall, player: int, category: str = "1v1") -> Json:
    """Whom the player may challenge, best first."""
    found = challenges.targets(call.desk, categories.find(call.desk, category).id, player)
    board = stored_settings.load(call.desk, challenges.ChallengeSettings).board
    return {"board": board, "rivals": [{"id": rival, "name": name} for rival, name in found.items()]}


@ROUTES.route("read_guests", "GET", "/players/{player}/guests", "Guests", search=SEARCH)
def read_guests(call: ApiCall, player: int, search: str = "") -> Json:
    """The first few, by name, of those whom the player could invite to a party."""
    state, wanted = call.hub.state(), search_key(search)
    [me] = present(call.desk, state.floor, [player])
    asked = [*state.floor.party_of(me), *(guest for host, guest in state.invitations if host.id == player)]
    taken = {each.id for each in asked}
    named = sorted((search_key(each.name), each.id, each.name) for each in state.floor.attendees.values())
    found = [
        {"id": guest, "name": name} for key, guest, name in named if wanted in key and guest not in taken
    ]
    return {"players": len(found), "guests": found[:MOST_GUESTS]}


@ROUTES.route("read_openings", "GET", "/players/{player}/openings", "Openings")
def read_openings(call: ApiCall, player: int) -> Json:
    """For each battle and queue, why the player would be refused there now; empty if they would not."""
    officials = call.hub.state().officials
    floor = officials.floor
    [me] = present(call.desk, floor, [player])
    offered = {battle.category.id: battle.category for battle in floor.battles.values()}
    with call.desk.reading():
        battles = {str(b.id): self_service.barrier(officials, b, me) for b in floor.battles.values()}
        queues = {c.key: queue_tickets.barrier(call.desk, floor, c, me) for c in offered.values()}
    return {
        kind: {key: to_player(barrier, me.name) for key, barrier in barriers.items()}
        for kind, barriers in (("battles", battles), ("queues", queues))
    }


@ROUTES.route("read_choices", "GET", "/players/{player}/choices", "Choices")
def read_choices(call: ApiCall, player: int) -> Json:
    """The attributes, such as a role, that the player may choose, and what they have chosen."""
    chosen = attributes.chosen(call.desk, player)
    return {
        "choices": [
            {"name": name, "words": choice.words, "several": choice.several, "chosen": chosen[name]}
            for name, choice in attributes.choices(call.desk).items()
        ]
    }
