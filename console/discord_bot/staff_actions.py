"""What the staff's controls and commands do, by the verb in their id. `seen` is a mark of second_desk.py."""

from collections.abc import Callable

from console.desk.core.action import Edit
from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.floor.state import read_floor
from console.desk.ladder import result_log
from console.desk.league import roster
from console.desk.staff import chores
from console.desk.tournaments import state as tournaments
from console.discord_bot import outcomes
from console.discord_bot.member_actions import YES
from console.errors import Refusal
from console.lobby import State

POOL = "pool"


def _seat(edit: Edit, player: str, battle: str) -> str:
    return chores.seat.within(edit, int(player), None if battle == POOL else int(battle))


def _finish(edit: Edit, battle: str, seen: str, word: str) -> str:
    ranks = outcomes.ranks_of(word, len(read_floor(edit.desk).battle(int(battle)).teams))
    return chores.finish.within(edit, int(battle), ranks, seen=seen)


def _forfeit(edit: Edit, battle: str, seen: str, side: str) -> str:
    sides = range(len(read_floor(edit.desk).battle(int(battle)).teams))
    ranks = [2 if each == int(side) else 1 for each in sides]
    return chores.finish.within(edit, int(battle), ranks, forfeit=True, seen=seen)


def _correct(edit: Edit, result: str, seen: str, word: str) -> str:
    ranks = outcomes.ranks_of(word, len(result_log.get(edit.desk, int(result)).sides))
    return chores.correct.within(edit, int(result), ranks, seen=seen)


def _settle_claim(edit: Edit, member: str, player: str, answer: str) -> str:
    """The member may have asked for another name since the buttons were drawn."""
    for claim in members.listed(edit.desk, MemberStatus.PENDING):
        if claim.id == int(member) and claim.player != int(player):
            raise Refusal(f"That member now asks to be {claim.name} instead.")
    return chores.settle_member.within(edit, int(member), answer == YES)


def _link(edit: Edit, account: str, name: str) -> str:
    return members.link.within(edit, {int(account): roster.called(edit.desk, name)})


def _unlink(edit: Edit, account: str) -> str:
    member = members.with_account(edit.desk, int(account))
    if member is None:
        raise Refusal("That member is not linked to a player.")
    return members.unlink.within(edit, member.id)


def _decide(edit: Edit, cup: str, match: str, seen: str, word: str) -> str:
    found = tournaments.get(edit.desk, int(cup)).match(match)
    sides = found.playing or found.sides
    ranks = dict(zip(sides, outcomes.ranks_of(word, len(sides)), strict=True))
    return chores.decide_match.within(edit, int(cup), match, ranks, seen=seen)


# Each takes the edit, and then the control's arguments.
ACTIONS: dict[str, Callable[..., str]] = {
    "staff-check-in": chores.check_in.within,
    "staff-check-out": lambda edit, player: chores.check_out.within(edit, int(player)),
    "staff-state": lambda edit, player, state: chores.set_state.within(edit, int(player), State(state)),
    "staff-seat": _seat,
    "staff-start": lambda edit, battle, seen, now: chores.start.within(edit, int(battle), now == YES, seen),
    "staff-stop": lambda edit, battle, seen: chores.stop.within(edit, int(battle), seen),
    "staff-finish": _finish,
    "staff-forfeit": _forfeit,
    "staff-dismiss": lambda edit, battle, seen: chores.dismiss_report.within(edit, int(battle), seen),
    "staff-correct": _correct,
    "staff-void": lambda edit, result, seen, void: chores.set_voided.within(
        edit, int(result), void == YES, seen
    ),
    "staff-claim": _settle_claim,
    "staff-phone": lambda edit, phone, answer: chores.settle_claim.within(edit, int(phone), answer == YES),
    "staff-link": _link,
    "staff-unlink": _unlink,
    "staff-begin": lambda edit, cup: chores.begin_tournament.within(edit, int(cup)),
    "staff-decide": _decide,
    "staff-absent": lambda edit, cup, match, seen, entrant: chores.mark_absent.within(
        edit, int(cup), match, [int(entrant)], seen
    ),
    "staff-reopen": lambda edit, cup, match, seen: chores.reopen_match.within(edit, int(cup), match, seen),
}
