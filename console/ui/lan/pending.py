"""What awaits the operator, each with the ways to settle it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from console.desk.core.action import Desk
from console.desk.discord import members
from console.desk.discord.members import Member, MemberStatus
from console.desk.events import events
from console.desk.events.events import Event
from console.desk.floor import messages, presence, substitutes
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import Attendee, BattleInfo
from console.desk.lan import access, ready_check, reported_results
from console.desk.lan.access import Phone, PhoneStatus
from console.desk.lan.ready_check import Check
from console.desk.lan.reported_results import ReportedResult
from console.lobby import State
from console.ui.kit.text import caption
from console.ui.kit.widgets import add_item, live_menu
from console.ui.session import Session
from console.words import count, listing

MOST_SUBSTITUTES = 30


class PendingChoice(NamedTuple):
    text: str
    run: Callable[[], object]


@dataclass(frozen=True)
class PendingItem:
    key: tuple[str, int]
    title: str
    text: str
    choices: Sequence[PendingChoice]
    deadline: float | None = None
    per_player: Callable[[QMenu], None] | None = None  # fills a menu with further choices

    def fill(self, menu: QMenu) -> None:
        for choice in self.choices:
            add_item(menu, *choice)
        if self.per_player:
            menu.addSeparator()
            self.per_player(menu)


def pending_items(session: Session) -> list[PendingItem]:
    """First what only the operator can settle, then what players may yet settle themselves."""
    desk = session.desk
    with desk.reading():
        floor = session.floor
        reported = reported_results.open_reports(desk, floor).values()
        left_over = events.left_over(desk, floor)
        checks = ready_check.checks(desk, floor)
        reached = _with_phone_or_discord(desk) if checks else set()
        return [
            *(_report(session, report) for report in reported if report.disputed),
            *(_claim(session, claim) for claim in access.phones(desk, PhoneStatus.PENDING)),
            *(_member(session, claim) for claim in members.listed(desk, MemberStatus.PENDING)),
            *(_check(session, floor.battles[b], check, reached) for b, check in checks.items()),
            *(_report(session, report) for report in reported if not report.disputed),
            *(_absentee(session, *missed) for missed in messages.absentees(desk, floor)),
            *([_left_over(session, *left_over)] if left_over else []),
        ]


def _left_over(session: Session, event: Event, players: list[int]) -> PendingItem:
    return PendingItem(
        ("left over", event.id),
        "The event is over",
        f"{count(len(players), 'player is', 'players are')} still checked in from {event.name}.",
        [PendingChoice("Check them out", partial(session.do, presence.check_out, players))],
    )


def _absentee(session: Session, player: Attendee, battle: str) -> PendingItem:
    return PendingItem(
        ("absentee", player.id),
        "Marked away",
        f"{player.name} missed the call to {battle}.",
        [PendingChoice("Is back", partial(session.do, presence.set_state, [player.id], State.READY))],
    )


def _claim(session: Session, claim: Phone) -> PendingItem:
    return PendingItem(
        ("claim", claim.id),
        f"Phone {claim.number}",
        access.request(session.desk, claim),
        [
            PendingChoice("Approve", partial(session.do, access.approve, claim.id)),
            PendingChoice("Refuse", partial(session.do, access.refuse, claim.id)),
        ],
    )


def _member(session: Session, claim: Member) -> PendingItem:
    return PendingItem(
        ("member", claim.id),
        "On Discord",
        members.request(session.desk, claim),
        [
            PendingChoice("Approve", partial(session.do, members.approve, claim.id)),
            PendingChoice("Refuse", partial(session.do, members.refuse, claim.id)),
        ],
    )


def _report(session: Session, report: ReportedResult) -> PendingItem:
    battle, game = report.battle, reported_results.game_of(report.battle)
    versions = report.versions
    if report.disputed and len(battle.teams) == 2:  # the one who objects may not have said what happened
        versions = list(dict.fromkeys([*versions, (1, 2), (2, 1)]))
    choices = [
        PendingChoice(
            _verdict(battle, ranks) if report.disputed else "Confirm",
            partial(session.do, reported_results.confirm, battle.id, ranks, game),
        )
        for ranks in versions
    ]
    return PendingItem(
        ("report", battle.id),
        f"{'Dispute in' if report.disputed else 'Report from'} {battle.name}",
        "; ".join(map(report.account, report.versions)),
        [*choices, PendingChoice("Dismiss", partial(session.do, reported_results.dismiss, battle.id))],
    )


def _verdict(battle: BattleInfo, ranks: Sequence[int]) -> str:
    """As short as on the battle's card."""
    winners = [team for team, rank in zip(battle.teams, ranks, strict=True) if rank == 1]
    if len(battle.teams) == 1:
        return "Won" if winners else "Lost"
    if len(winners) > 1:
        return "Draw" if len(battle.teams) == 2 else reported_results.in_words(battle, ranks)
    [first, *mates] = winners[0]
    return f"{first.name}'s side won" if mates else f"{first.name} won"


def _with_phone_or_discord(desk: Desk) -> set[int]:
    return {phone.player for phone in access.phones(desk, PhoneStatus.APPROVED)} | set(members.accounts(desk))


def _check(session: Session, battle: BattleInfo, check: Check, reached: set[int]) -> PendingItem:
    awaited = check.awaited(battle)
    names = [player.name + ("" if player.id in reached else " (no phone)") for player in awaited]

    def per_player(menu: QMenu) -> None:
        for player in awaited:
            add_item(menu, f"{player.name} is ready", partial(session.do, ready_check.answer, player.id))
        for player in awaited:
            add_item(
                menu, f"{player.name} is away", partial(session.do, ready_check.answer, player.id, False)
            )
        menu.addSeparator()
        for player in battle.seated:
            fill = partial(_fill_substitutes, session, battle, player)
            menu.addMenu(live_menu(menu, caption(f"Replace {player.name} with"), fill))

    return PendingItem(
        ("check", battle.id),
        f"Ready check in {battle.name}",
        f"Waiting for {listing(names, 6)}",
        [
            PendingChoice("Start now", partial(session.do, ready_check.start_now, battle.id)),
            PendingChoice("Call off", partial(session.do, ready_check.call_off, battle.id)),
        ],
        check.deadline,
        per_player,
    )


def _fill_substitutes(session: Session, battle: BattleInfo, leaver: Attendee, menu: QMenu) -> None:
    """Those who suit the seat come first, but the operator may pick any other waiter who would play it."""
    floor = session.floor
    suitable = list(substitutes.suitable(Officials(session.desk, floor), battle, leaver))
    others = [
        w
        for w in floor.waiting
        if w.battle is None and w.preference(battle.category.key) and w not in suitable
    ]
    for group in (suitable, others):
        for waiter in group[:MOST_SUBSTITUTES]:
            add_item(menu, waiter.name, partial(session.do, ready_check.substitute, leaver.id, waiter.id))
        menu.addSeparator()
    if not suitable and not others:
        menu.addAction("Nobody is waiting").setEnabled(False)
