"""What a member's controls and commands do, by the verb in their id. Each is one of the desk's actions."""

from collections.abc import Callable

from console.desk.core.action import Edit
from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.floor import presence
from console.desk.floor.state import read_floor
from console.desk.lan import ready_check, reported_results, self_service
from console.desk.league import attributes, categories, roster
from console.desk.queues import tickets
from console.desk.tournaments import entries
from console.discord_bot import outcomes
from console.errors import Refusal
from console.lobby import Preference, State

YES = "yes"


def _join(edit: Edit, player: int) -> str:
    return self_service.be.within(edit, player, State.READY)


def _queue(edit: Edit, player: int, category: str) -> str:
    _join(edit, player)
    return tickets.join.within(edit, [player], int(category))


def _queue_for(edit: Edit, player: int, game: str) -> str:
    return _queue(edit, player, str(categories.find(edit.desk, game).id))


def _seat(edit: Edit, player: int, battle: str) -> str:
    _join(edit, player)
    return self_service.take_seat.within(edit, player, int(battle))


def _report(edit: Edit, player: int, battle: str, game: str, word: str) -> str:
    floor = read_floor(edit.desk)
    info, report = floor.battle(int(battle)), reported_results.open_reports(edit.desk, floor).get(int(battle))
    if game != reported_results.game_of(info):
        raise Refusal("That game is over, or its teams have changed.")
    if all(each.id != player for each in info.playing):
        raise Refusal(f"Only those who play in {info.name} can report its result.")
    ranks = outcomes.ranks_of(word, len(info.teams), report.versions if report else ())
    return reported_results.report.within(edit, player, ranks, game)


def _invite(edit: Edit, player: int, account: str) -> str:
    guest = members.with_account(edit.desk, int(account))
    if guest is None or guest.status != MemberStatus.APPROVED:
        raise Refusal("That member has not played here yet. They have to press Join first.")
    return self_service.invite.within(edit, player, guest.player)


def _answer_invitation(edit: Edit, player: int, host: str, guest: str, answer: str) -> str:
    if player != int(guest):
        raise Refusal("That invitation is for somebody else.")
    return self_service.answer_invitation.within(edit, player, int(host), answer == YES)


def _prefer(edit: Edit, player: int, key: str, word: str) -> str:
    return roster.set_preferences.within(edit, {player: {key: Preference[word.upper()]}})


# Each takes the edit, the member's player, and then the control's arguments.
ACTIONS: dict[str, Callable[..., str]] = {
    "join": _join,
    "break": lambda edit, player: presence.set_state.within(edit, [player], State.AWAY),
    "leave": lambda edit, player: presence.check_out.within(edit, [player]),
    "queue": _queue,
    "queue-for": _queue_for,
    "seat": _seat,
    "pool": lambda edit, player: self_service.take_seat.within(edit, player, None),
    "ready": lambda edit, player, answer: ready_check.answer.within(edit, player, answer == YES),
    "match": lambda edit, player, answer: tickets.answer.within(edit, [player], answer == YES),
    "report": _report,
    "dispute": reported_results.dispute.within,
    "invite": _invite,
    "invitation": _answer_invitation,
    "unparty": lambda edit, player: presence.leave_party.within(edit, [player]),
    "rivals": lambda edit, player, answer: presence.set_rivals.within(edit, player, answer == YES),
    "prefer": _prefer,
    "choose": lambda edit, player, name, *picked: attributes.choose.within(edit, player, name, picked),
    "enter": lambda edit, player, cup: entries.enter_oneself.within(edit, int(cup), player),
}
# A stranger who asks for one of these is first asked for a name.
ARRIVALS = ("join", "queue", "queue-for", "seat")
