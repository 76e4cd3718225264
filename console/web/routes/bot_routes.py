"""What only a bot may do. It speaks for the game server, so its results need nobody's agreement."""

from console.desk.core.action import Edit
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.ladder import results
from console.desk.ladder.results import MAX_NOTE, MAX_SCORE, NewResult
from console.desk.lan import ready_check, reported_results
from console.desk.league import bans, categories, roster
from console.desk.league.categories import MAX_PLAYERS
from console.errors import Refusal
from console.lobby import State
from console.names import name_key
from console.web.protocol.auth import CallerRole
from console.web.protocol.limits import Rejection
from console.web.routes.endpoint import Routes
from console.web.routes.player_routes import CATEGORY, GAME, OUT, RANKS, STATE
from console.web.routes.schema import flag, many, moment, text

ROUTES = Routes(CallerRole.KEY)
NAME = text("A player's name, or an earlier name of theirs.")
FORFEIT = flag("Whoever is last abandoned the game. In a series, that ends it.")


@ROUTES.action("report_presence", "/presence", names=many(NAME), state=STATE)
def report_presence(edit: Edit, names: list[str], state: str = State.READY) -> str:
    """Check players in or out by name. New names join the roster. Ready leaves those who play alone.
    Banned names are left out; if there are no others, the request is refused."""
    names = roster.valid_names(names)
    if state == OUT:
        return presence.check_out.within(edit, list(roster.find(edit.desk, names).values()))
    known = roster.find(edit.desk, names)
    disguised = bans.disguises(edit.desk, [name for name in names if name_key(name) not in known])
    players = roster.enrol(edit, [name for name in names if name not in disguised] or names)
    arrival = presence.check_in.within(edit, players)
    settled = {State(state), State.PLAYING} if state == State.READY else {State(state)}
    here = read_floor(edit.desk).attendees
    others = [player for player in players if player in here and here[player].state not in settled]
    return presence.set_state.within(edit, others, State(state)) if others else arrival


@ROUTES.action("start_battle", "/battles/{battle}/start")
def start_battle(edit: Edit, battle: int) -> str:
    """Start a battle, without a ready check."""
    return ready_check.start_now.within(edit, battle)


@ROUTES.action(
    "finish_battle",
    "/battles/{battle}/result",
    winner=text("A player of the winning team."),
    ranks=RANKS,
    game=GAME,
    forfeit=FORFEIT,
)
def finish_battle(
    edit: Edit,
    battle: int,
    winner: str | None = None,
    ranks: list[int] | None = None,
    game: str | None = None,
    forfeit: bool = False,
) -> str:
    """End a running battle, or one game of its series. Give `winner`, or `ranks` in the order of `teams`."""
    if ranks is not None and winner is None:
        return reported_results.confirm.within(edit, battle, ranks, game, forfeit)
    if ranks is not None or winner is None:
        raise Rejection(400, "body: give either winner or ranks.")
    info = read_floor(edit.desk).battle(battle)
    player = roster.find(edit.desk, [winner]).get(name_key(winner))
    for number, team in enumerate(info.teams if info.running else ()):
        if player in [member.id for member in team]:
            ranks = games.ranks_for_winner(info, number)
            return reported_results.confirm.within(edit, battle, ranks, game, forfeit)
    raise Refusal(f"{winner} is not playing in {info.name}.")


@ROUTES.action(
    "record_result",
    "/results",
    category=CATEGORY,
    teams=many(many(NAME, most=MAX_PLAYERS), most=MAX_PLAYERS),
    ranks=RANKS,
    played_at=moment("Now, if not given."),
    score=text(longest=MAX_SCORE),
    note=text(longest=MAX_NOTE),
    forfeit=FORFEIT,
)
def record_result(
    edit: Edit,
    teams: list[list[str]],
    category: str = "1v1",
    ranks: list[int] | None = None,
    played_at: float | None = None,
    score: str = "",
    note: str = "",
    forfeit: bool = False,
) -> str:
    """Record a game played outside any battle. Without `ranks`, the teams are listed best first."""
    players = iter(roster.enrol(edit, [name for team in teams for name in team]))
    sides = [[next(players) for _ in team] for team in teams]
    places = ranks or range(1, len(teams) + 1)
    quitters = results.quitters(sides, places) if forfeit else ()
    result = NewResult(sides, places, played_at, quitters, score=score, note=note)
    return results.record.within(edit, categories.find(edit.desk, category).id, result)
