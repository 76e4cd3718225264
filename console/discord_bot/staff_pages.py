"""What a member of staff is shown of one thing, with the controls that apply to it as it stands."""

from collections.abc import Callable

from console.desk.ladder import result_log
from console.desk.lan import access
from console.desk.league import name_claims, roster
from console.desk.staff import second_desk
from console.desk.tournaments import state as tournaments
from console.desk.tournaments.view import Phase
from console.discord_bot import calls, outcomes
from console.discord_bot.message import (
    MOST_ROWS,
    Button,
    Menu,
    Message,
    Option,
    Row,
    bold,
    command,
    lines,
    mention,
    plain,
    relative,
)
from console.discord_bot.scene import Scene
from console.discord_bot.staff_actions import POOL
from console.errors import Refusal
from console.lobby import State
from console.names import called
from console.words import listing


def _player(scene: Scene, name: str) -> Message:
    player = roster.called(scene.desk, name)
    who = " ".join([bold(roster.who(scene.desk, [player])), *map(mention, scene.accounts.get(player, ()))])
    attendee = scene.floor.attendees.get(player)
    if attendee is None:
        return Message(f"{who} is not checked in. `/staff check-in` brings them in.")
    where = plain(scene.battle_name(attendee.battle) or "the pool")
    text = f"{who} is {attendee.state}, in {where}."
    if attendee.state is State.PLAYING:
        return Message(text)
    other = State.AWAY if attendee.state is State.READY else State.READY
    buttons = [
        Button(f"Mark {other}", command("staff-state", player, other)),
        Button("Check out", command("staff-check-out", player), "danger"),
    ]
    seats = [Option(b.name, str(b.id)) for b in scene.floor.battles.values() if not b.reserved]
    return Message(
        text, [buttons, Menu("Move to…", command("staff-seat", player), [Option("The pool", POOL), *seats])]
    )


def _battle(scene: Scene, name: str) -> Message:
    battles = ((each.name, each) for each in scene.floor.battles.values())
    battle = called(name, battles, f"There is no battle called '{name}'.")
    which = battle.id, second_desk.mark_of_battle(battle)
    sides = [[player.name for player in side] for side in battle.teams or [battle.players]]
    line_up = " **v** ".join(plain(listing(side, 20)) for side in sides)
    if not battle.running:
        obstacle = scene.obstacle(battle)
        starts = [Button("Start", command("staff-start", *which, "no"), "success")]
        if battle.id in scene.checks:
            starts = [Button("Start without waiting", command("staff-start", *which, "yes"), "success")]
        return Message(
            lines(f"{bold(battle.name)} {plain(obstacle) or 'can start'}.", line_up),
            [] if obstacle else [starts],
        )
    report = scene.reports.get(battle.id)
    accounts = [f"{plain(report.account(ranks))}." for ranks in report.versions] if report else []
    buttons = [Button("Stop without a result", command("staff-stop", *which), "danger")]
    if report:
        buttons.append(Button("Dismiss the report", command("staff-dismiss", *which)))
    quitters = [Option(outcomes.side_name(side), str(number)) for number, side in enumerate(sides)]
    rows = [
        calls.result_controls(scene, battle, "staff-finish", *which),
        Menu("Who gave up?", command("staff-forfeit", *which), quitters if len(sides) == 2 else ()),
        buttons,
    ]
    return Message(lines(f"{bold(battle.name)} is running.", line_up, *accounts), rows)


def _result(scene: Scene, typed: str) -> Message:
    if not (typed.isdecimal() and len(typed) < 10):
        raise Refusal("Pick the result from the list that appears as you type a player's name.")
    result = result_log.get(scene.desk, int(typed))
    which = result.id, second_desk.mark_of_result(scene.desk, result)
    category = scene.categories[result.category]
    text = f"{bold(category.title)} · {plain(result.headline)}, {relative(result.played_at)}."
    if result.voided:
        return Message(f"{text} It is void.", [[Button("Restore", command("staff-void", *which, "no"))]])
    sides = [[part.name for part in side] for side in result.sides]
    rows = [
        outcomes.controls(sides, category.draws, "staff-correct", *which),
        [Button("Void", command("staff-void", *which, "yes"), "danger")],
    ]
    return Message(lines(text, "To correct it, say how it really ended."), rows)


def _tournament(scene: Scene, name: str) -> Message:
    current = ((each.setup.name, each) for each in scene.tournaments.views)
    view = called(name, current, f"There is no current tournament called '{name}'.")
    if view.phase is Phase.ENTRIES:
        begin = Button("Begin", command("staff-begin", view.id), "success")
        return Message(f"{bold(view.setup.name)} has not begun. Entrants: {len(view.entrants)}.", [[begin]])
    known = [match for match in view.matches.values() if match.has_sides]
    ordered = [*(m for m in known if m.is_open), *(m for m in reversed(known) if not m.is_open)]
    options = [Option(m.title, m.id, description=f"{m.round.title}: {m.stage}") for m in ordered]
    menu = Menu("Choose a match…", command("staff-match", view.id), options)
    return Message(f"{bold(view.setup.name)} is {view.phase}.", [menu])


def _match(scene: Scene, tournament: str, position: str) -> Message:
    cup = tournaments.get(scene.desk, int(tournament))
    match = cup.match(position)
    which = cup.id, match.id, second_desk.mark_of_match(match)
    names = {side: cup.entrants[side].name for side in match.playing or match.sides}
    draws = scene.categories[cup.setup.category].draws and not match.needs_winner
    rows: list[Row] = [outcomes.controls([[name] for name in names.values()], draws, "staff-decide", *which)]
    if match.is_open:
        absentees = [Option(name, str(side)) for side, name in names.items()]
        rows.append(Menu("Who did not come?", command("staff-absent", *which), absentees))
    else:
        rows.append([Button("Reopen", command("staff-reopen", *which), "danger")])
    over = "" if match.is_open else " It is over."
    return Message(f"{bold(cup.title(match))}, {plain(match.round.title)}.{over}", rows)


def _phones(scene: Scene) -> Message:
    claims = access.phones(scene.desk, access.PhoneStatus.PENDING)[:MOST_ROWS]
    text = [
        f"Phone {c.number} asks to be {bold(c.name)}, who {name_claims.grounds(scene.desk, c.player)}."
        for c in claims
    ]
    rows = [
        [
            Button(f"Approve {claim.number}", command("staff-phone", claim.id, "yes"), "success"),
            Button(f"Refuse {claim.number}", command("staff-phone", claim.id, "no"), "danger"),
        ]
        for claim in claims
    ]
    return Message(lines(*text) or "No phone is waiting for approval.", rows)


PAGES: dict[str, Callable[..., Message]] = {
    "staff-player": _player,
    "staff-battle": _battle,
    "staff-result": _result,
    "staff-tournament": _tournament,
    "staff-match": _match,
    "staff-phones": _phones,
}
