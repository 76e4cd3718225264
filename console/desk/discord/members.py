"""Which player each Discord account is. Only staff can change that, so a ban outlasts any change of name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, action, existing, query
from console.desk.floor import messages, presence
from console.desk.floor.state import read_floor
from console.desk.league import bans, name_claims, roster
from console.errors import Refusal
from console.lobby import State
from console.names import valid_name
from console.settings import Settings, setting
from console.store import bulk
from console.store.models.discord import MemberRow
from console.store.models.league import PlayerRow
from console.words import count

_MEMBERS = (
    "SELECT m.id, m.account, m.player, p.name, m.status, m.handle, m.visit "
    "FROM discord_member m JOIN player p ON p.id = m.player WHERE p.listed"
)


@dataclass(frozen=True)
class DiscordSettings(Settings):
    section = "DiscordSettings"

    silent_minutes: int = setting(
        60,
        "Check out the silent after",
        "For those who checked in from Discord, and have neither played nor pressed anything since. "
        "They are mentioned first.",
        high=1440,
        unit="min",
        zero="never",
        group="Members",
    )


class MemberStatus(StrEnum):
    APPROVED = "approved"
    PENDING = "pending"
    REFUSED = "refused"


class Member(NamedTuple):
    id: int
    account: int
    player: int
    name: str  # the player's
    status: str
    handle: str
    visit: int | None

    @property
    def caption(self) -> str:
        """The account, for someone who cannot see Discord."""
        return f"@{self.handle}" if self.handle else f"account {self.account}"


@query
def with_account(account: int) -> Member | None:
    return next((Member(*row) for row in bulk.execute(f"{_MEMBERS} AND m.account = ?", [account])), None)


@query
def listed(status: MemberStatus) -> list[Member]:
    """Oldest first."""
    return [Member(*row) for row in bulk.execute(f"{_MEMBERS} AND m.status = ? ORDER BY m.id", [status])]


def accounts(desk: Desk) -> dict[int, list[int]]:
    """By player. A merge can leave one player with several."""
    found: dict[int, list[int]] = {}
    for member in listed(desk, MemberStatus.APPROVED):
        found.setdefault(member.player, []).append(member.account)
    return found


def request(desk: Desk, claimant: Member) -> str:
    """A pending claim as a sentence, for the operator."""
    why = name_claims.grounds(desk, claimant.player)
    return f"{claimant.caption} asks to be {claimant.name}{why and ', who '}{why}."


@action
def claim(edit: Edit, account: int, handle: str, name: str) -> str:
    """Makes the account that player, who may be new. Staff are asked first if the name is taken."""
    earlier = with_account(edit.desk, account)
    if earlier and earlier.status == MemberStatus.APPROVED:
        if earlier.player in roster.find(edit.desk, [name]).values():
            return ""
        raise Refusal(f"Your Discord account plays as “{earlier.name}”. Only staff can change that.")
    _hold_to_ban(edit.desk, earlier)
    [player] = roster.enrol(edit, [valid_name(name)])
    bans.check(edit.desk, [player])
    name, contested = roster.who(edit.desk, [player]), name_claims.grounds(edit.desk, player)
    if earlier and contested:
        if earlier.status == MemberStatus.PENDING:  # or one member could call the staff without end
            raise Refusal(f"Staff have yet to answer your request to be “{earlier.name}”.")
        if earlier.player == player:
            raise Refusal(f"Staff refused your request to be “{name}”. Choose another name.")
    _store(edit, account, player, MemberStatus.PENDING if contested else MemberStatus.APPROVED, handle)
    return f"A Discord member asks to be {name}" if contested else f"{name} joins from Discord"


@action
def approve(edit: Edit, member: int) -> str:
    """The account takes the place of any other that the player had."""
    claimant = _claimant(edit, member)
    others = MemberRow.select().where(MemberRow.player == claimant.player, MemberRow.id != member)
    edit.update(MemberRow, [other.id for other in others], status=MemberStatus.REFUSED)
    edit.update(MemberRow, member, status=MemberStatus.APPROVED)
    messages.tell(edit, [claimant.player], "Staff approved your name\nJoin when you want a game.")
    return f"Approve the Discord account of {claimant.name}"


@action
def refuse(edit: Edit, member: int) -> str:
    claimant = _claimant(edit, member)
    edit.update(MemberRow, member, status=MemberStatus.REFUSED)
    return f"Refuse a Discord member who asked to be {claimant.name}"


@action
def link(edit: Edit, players: Mapping[int, int]) -> str:
    """The word of staff, or of a roster, on which player each account is."""
    for account, player in players.items():
        if not existing(PlayerRow, player).listed:
            raise Refusal(f"{roster.who(edit.desk, [player])} is no longer on the roster.")
        if (earlier := with_account(edit.desk, account)) and earlier.player != player:
            _hold_to_ban(edit.desk, earlier if earlier.status == MemberStatus.APPROVED else None)
        _store(edit, account, player, MemberStatus.APPROVED)
    return f"Link {roster.who(edit.desk, players.values())} to Discord"


@action
def unlink(edit: Edit, member: int) -> str:
    """The player stays where they are, and the account may choose a name again."""
    row = existing(MemberRow, member)
    if row.status == MemberStatus.APPROVED:
        _hold_to_ban(edit.desk, with_account(edit.desk, row.account))
    edit.delete(MemberRow, member)
    return f"Unlink the Discord account of {roster.who(edit.desk, [row.player])}"


def acting(edit: Edit, member: Member, act: Callable[[], str]) -> str:
    """Runs what the member asked for, and notes if that is what checked them in."""
    was_here = member.player in read_floor(edit.desk).attendees
    label = act()
    if not was_here and (attendee := read_floor(edit.desk).attendees.get(member.player)):
        edit.update(MemberRow, member.id, visit=attendee.presence)
    return label


@action
def check_out_silent(edit: Edit, player: int, minutes: int) -> str:
    """Does nothing if their game has begun in the meantime."""
    attendee = read_floor(edit.desk).attendees.get(player)
    if attendee is None or attendee.state is State.PLAYING:
        return ""
    presence.check_out.within(edit, [player])
    silence = count(minutes, "minute")
    messages.tell(edit, [player], f"You were checked out\nNothing was heard from you for {silence}.")
    return f"Check out {attendee.name}, who was silent on Discord for {silence}"


def _hold_to_ban(desk: Desk, member: Member | None) -> None:
    for ban in bans.in_force(desk):
        if member and ban.player == member.player:
            raise Refusal(f"{ban.sentence} Meanwhile this Discord account cannot become another player.")


def _store(edit: Edit, account: int, player: int, status: MemberStatus, handle: str = "") -> None:
    if row := MemberRow.get_or_none(MemberRow.account == account):
        edit.update(MemberRow, row.id, player=player, status=status, handle=handle or row.handle)
    else:
        edit.insert(MemberRow, account=account, player=player, status=status, handle=handle)


def _claimant(edit: Edit, member: int) -> Member:
    for claimant in listed(edit.desk, MemberStatus.PENDING):
        if claimant.id == member:
            return claimant
    raise Refusal("That request has been settled already.")
