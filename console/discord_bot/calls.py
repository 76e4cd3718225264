"""What the channel should be calling people to at this moment. Each call mentions those whom it concerns.

They follow from the present alone, so whatever was over during an outage is never posted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from console.desk.floor import messages
from console.desk.floor.state import Attendee, BattleInfo
from console.desk.lan import reported_results
from console.desk.lan.ready_check import Check
from console.desk.lan.reported_results import ReportedResult
from console.desk.league import name_claims
from console.desk.staff.second_desk import mark_of_battle
from console.desk.tournaments.view import may_be_drawn
from console.discord_bot import outcomes
from console.discord_bot.message import (
    MOST_CHOICES,
    Button,
    Message,
    Row,
    bold,
    command,
    lines,
    mention,
    plain,
    relative,
)
from console.discord_bot.scene import Scene
from console.lobby import State
from console.words import listing

Call = tuple[str, Message]  # a new key makes a new post, which notifies; under an old one, the post is edited
READY = (Button("Ready", command("ready", "yes"), "success"), Button("Not ready", command("ready", "no")))
MATCH = (Button("Accept", command("match", "yes"), "success"), Button("Decline", command("match", "no")))
MY_STATUS = Button("My status", "status", "primary")


def current(scene: Scene, staff_role: int) -> dict[str, Message]:
    """The most urgent first. What concerns nobody on Discord is left out."""
    battles = scene.floor.battles
    for_members = [
        *(_ready_check(scene, battles[battle], check) for battle, check in scene.checks.items()),
        *_matches(scene),
        *(_game(scene, battle) for battle in battles.values() if battle.running),
        *(_tournament_call(scene, b) for b in battles.values() if b.reserved and b.in_tournament),
        *(_report(scene, report) for report in scene.reports.values() if not report.disputed),
        *_messages(scene),
        *_invitations(scene),
    ]
    for_staff = [*(_dispute(scene, r) for r in scene.reports.values() if r.disputed), *_claims(scene)]
    return {key: call for key, call in for_members if call.accounts} | {
        key: _to_staff(call, staff_role) for key, call in for_staff
    }


def together(calls: Sequence[Message]) -> Message:
    """Several in one post, when more are due than Discord lets a channel be sent in good time."""
    if len(calls) == 1:
        return calls[0]
    is_ready_check = any(READY in call.rows for call in calls)
    return Message(
        "\n\n".join(call.text for call in calls),
        [[*(READY if is_ready_check else ()), MY_STATUS]],
        accounts=list(dict.fromkeys(account for call in calls for account in call.accounts)),
    )


def report_controls(scene: Scene, battle: BattleInfo, reader: Attendee | None = None) -> Row:
    """In a field too large for a list, the winner can still say so on their own card."""
    which = battle.id, reported_results.game_of(battle)
    if reader and len(battle.teams) > MOST_CHOICES:
        own = next(number for number, team in enumerate(battle.teams) if reader in team)
        return [Button("I won", command("report", *which, own))]
    return result_controls(scene, battle, "report", *which)


def result_controls(scene: Scene, battle: BattleInfo, verb: str, *arguments: object) -> Row:
    sides = [[player.name for player in team] for team in battle.teams]
    return outcomes.controls(sides, may_be_drawn(battle, scene.billings.get(battle.id)), verb, *arguments)


def answer_controls(report: ReportedResult) -> list[Button]:
    battle, game = report.battle.id, reported_results.game_of(report.battle)
    return [
        Button("Confirm", command("report", battle, game, outcomes.version(report.versions[0])), "success"),
        Button("Dispute", command("dispute", game), "danger"),
    ]


def invitation_controls(host: int, guest: int, name: str) -> list[Button]:
    return [
        Button(f"Join {outcomes.side_name([name])}", command("invitation", host, guest, "yes"), "success"),
        Button("No, thanks", command("invitation", host, guest, "no")),
    ]


def _ready_check(scene: Scene, battle: BattleInfo, check: Check) -> Call:
    awaited = check.awaited(battle)
    ready = [plain(player.name) for player in battle.seated if player not in awaited]
    text = lines(
        f"{_heading(scene, battle)} is about to start. Are you ready? Time is up {relative(check.deadline)}.",
        f"Waiting for {_called(scene, awaited)}",
        f"Ready: {', '.join(ready)}" if ready else "",
    )
    newest = max((call.id for call in check.calls.values()), default=0)  # so that a stand-in is notified
    return f"check {check.id} {newest}", Message(text, [READY], accounts=_accounts(scene, awaited))


def _matches(scene: Scene) -> Iterator[Call]:
    for offer in {id(offer): offer for offer in scene.offers.values()}.values():
        players = [player for team in offer.teams for player in team]
        awaited = [player for player in players if player.id in offer.awaited]
        text = lines(
            f"The {bold(offer.category.title)} queue has a match. Time is up {relative(offer.deadline)}.",
            f"Waiting for {_called(scene, awaited)}",
        )
        key = f"match {min(player.ticket or 0 for player in players)} {offer.deadline:.0f}"
        yield key, Message(text, [MATCH], accounts=_accounts(scene, awaited))


def _game(scene: Scene, battle: BattleInfo) -> Call:
    series = battle.series
    game = f": game {len(series.games) + 1} of a best of {series.best_of}" if series else ""
    text = lines(
        f"{_heading(scene, battle)} is on{game}.",
        _line_up(scene, battle),
        "-# Afterwards, say how it ended.",
    )
    call = Message(text, [report_controls(scene, battle)], accounts=_accounts(scene, battle.playing))
    return f"game {reported_results.game_of(battle)}", call


def _tournament_call(scene: Scene, battle: BattleInfo) -> Call:
    text = lines(f"{_heading(scene, battle)}: your match is called.", _line_up(scene, battle))
    accounts = () if battle.id in scene.checks else _accounts(scene, battle.seated)
    return f"called {mark_of_battle(battle)}", Message(text, accounts=accounts)


def _report(scene: Scene, report: ReportedResult) -> Call:
    [ranks] = report.versions
    sides = {player.team for player in report.backers(ranks)} if len(report.battle.teams) > 1 else set()
    asked = [p for p in report.battle.playing if p.id not in report.votes and p.team not in sides]
    text = lines(
        f"{bold(report.battle.name)}: {plain(report.account(ranks))}.",
        f"Is that right? {_called(scene, asked)}",
    )
    key = f"report {reported_results.game_of(report.battle)} {outcomes.version(ranks)}"
    return key, Message(text, [answer_controls(report)], accounts=_accounts(scene, asked))


def _dispute(scene: Scene, report: ReportedResult) -> Call:
    battle, seen = report.battle, mark_of_battle(report.battle)
    accounts = [f"{plain(report.account(ranks))}." for ranks in report.versions]
    text = lines(f"{bold(battle.name)} has a dispute.", *accounts)
    dismiss = Button("Dismiss the report", command("staff-dismiss", battle.id, seen), "danger")
    rows = [result_controls(scene, battle, "staff-finish", battle.id, seen), [dismiss]]
    return f"dispute {reported_results.game_of(battle)}", Message(text, rows)


def _claims(scene: Scene) -> Iterator[Call]:
    for claim in scene.claims:
        grounds = name_claims.grounds(scene.desk, claim.player)
        text = f"{mention(claim.account)} asks to be {bold(claim.name)}{grounds and ', who '}{grounds}."
        buttons = [
            Button("Approve", command("staff-claim", claim.id, claim.player, "yes"), "success"),
            Button("Refuse", command("staff-claim", claim.id, claim.player, "no"), "danger"),
        ]
        yield f"claim {claim.id} {claim.player}", Message(text, [buttons])


def _to_staff(call: Message, role: int) -> Message:
    if not role:
        return Message(lines(call.text, "-# The host settles this at the console."))
    return Message(lines(call.text, f"-# For <@&{role}> to settle."), call.rows, roles=[role])


def _messages(scene: Scene) -> Iterator[Call]:
    """What the desk has just told players, such as that they missed their game."""
    told = defaultdict(list)
    for player, message in scene.messages.items():
        if _is_news(scene, scene.floor.attendees.get(player), message):
            told[message.at, message.text, bool(message.missed)].append(player)
    for (at, text, missed), players in told.items():
        accounts = [account for player in players for account in scene.accounts.get(player, ())]
        title, _, sequel = text.partition("\n")
        words = f"{' '.join(map(mention, accounts))} {bold(title)}. {plain(sequel)}"
        rows = [[Button("I am back", "join", "success")]] if missed else []
        yield f"told {at} {outcomes.version(text.encode())}", Message(words, rows, accounts=accounts)


def _is_news(scene: Scene, attendee: Attendee | None, message: messages.Message) -> bool:
    """Not once they have come back, or have been called to a game since."""
    if scene.desk.clock() - message.at >= messages.MISSED_FOR:
        return False
    if attendee is None or message.missed:
        return attendee.state is State.AWAY if attendee else not message.missed
    battle = scene.floor.battles.get(attendee.battle or 0)
    is_called = battle and (battle.id in scene.checks or (battle.started_at or 0) >= message.at)
    return not is_called and attendee.waiting_since <= message.at


def _invitations(scene: Scene) -> Iterator[Call]:
    for host, guest in scene.invitations:
        text = f"{_called(scene, [guest])}, {bold(host.name)} invites you to a party."
        call = Message(
            text, [invitation_controls(host.id, guest.id, host.name)], accounts=_accounts(scene, [guest])
        )
        yield f"party {host.presence} {guest.presence}", call


def _heading(scene: Scene, battle: BattleInfo) -> str:
    billing = scene.billings.get(battle.id)
    what = billing.title if billing else battle.category.title
    details = ["" if what in battle.name else what, scene.floor.where(battle)]
    return bold(battle.name) + (f" ({plain(', '.join(filter(None, details)))})" if any(details) else "")


def _line_up(scene: Scene, battle: BattleInfo) -> str:
    if len(battle.teams) in (0, len(battle.players)) and len(battle.players) != 2:
        return _called(scene, battle.players)
    joint = " **v** " if len(battle.players) <= 2 else "\n**v** "
    return joint.join(_called(scene, team) for team in battle.teams)


def _called(scene: Scene, players: Iterable[Attendee]) -> str:
    """A member's name on Discord may not be the one that the buttons and boards use, so both are given."""
    named = [" ".join([plain(p.name), *map(mention, scene.accounts.get(p.id, ()))]) for p in players]
    return listing(named, limit=len(named))


def _accounts(scene: Scene, players: Iterable[Attendee]) -> list[int]:
    return [account for player in players for account in scene.accounts.get(player.id, ())]
