"""What is done for one player: by their own phone, or by a bot on their behalf."""

from collections.abc import Sequence

from console.desk import challenges
from console.desk.core.action import Edit
from console.desk.floor import presence
from console.desk.lan import ready_check, reported_results, self_service
from console.desk.league import attributes, categories, roster
from console.desk.league.categories import MAX_PLAYERS
from console.desk.queues import tickets as queue_tickets
from console.lobby import Preference, State
from console.web.protocol.auth import CallerRole
from console.web.protocol.limits import Rejection
from console.web.routes.endpoint import Routes
from console.web.routes.schema import choice, flag, many, mapping, text, whole

ROUTES = Routes(CallerRole.TOKEN, CallerRole.KEY)
OUT = "out"
STATE = choice([State.READY, State.AWAY, State.SPECTATING, OUT], "`out` checks out; the others check in.")
RANKS = many(whole(high=MAX_PLAYERS), "A place for each team: 1 is best, and equal places drew.", MAX_PLAYERS)
GAME = text("The battle's `game`. If given, a request that comes after that game has ended is refused.")
CATEGORY = text("A category's key or title.")


@ROUTES.action("set_state", "/players/{player}/state", state=STATE)
def set_state(edit: Edit, player: int, state: str) -> str:
    """Be ready, away or spectating, or leave."""
    if state == OUT:
        return presence.check_out.within(edit, [player])
    return self_service.be.within(edit, player, State(state))


@ROUTES.action(
    "set_preferences",
    "/players/{player}/preferences",
    preferences=mapping(
        choice(preference.word for preference in Preference), "By category. Others stay as they are."
    ),
)
def set_preferences(edit: Edit, player: int, preferences: dict[str, str]) -> str:
    """Say how much the player likes each category."""
    wishes = {category: Preference[word.upper()] for category, word in preferences.items()}
    return roster.set_preferences.within(edit, {player: wishes})


@ROUTES.action(
    "choose_attribute",
    "/players/{player}/choices",
    name=text("An attribute that `GET` offers here."),
    chosen=many(text(), "Without it, back to the default.", 100),
)
def choose_attribute(edit: Edit, player: int, name: str, chosen: Sequence[str] = ()) -> str:
    """Choose a role, or another attribute whose values a live rule set names."""
    return attributes.choose.within(edit, player, name, chosen)


@ROUTES.action(
    "take_seat", "/players/{player}/seat", battle=whole("A battle's id. Without it, back to the pool.")
)
def take_seat(edit: Edit, player: int, battle: int | None = None) -> str:
    """Join a battle, or leave it. The player's party comes along."""
    return self_service.take_seat.within(edit, player, battle)


@ROUTES.action("answer_ready_check", "/players/{player}/ready", accept=flag("A no marks the player away."))
def answer_ready_check(edit: Edit, player: int, accept: bool = True) -> str:
    """Answer a ready check."""
    return ready_check.answer.within(edit, player, accept)


@ROUTES.action(
    "set_queue", "/players/{player}/queue", category=text("A category's key or title. Without it, leave.")
)
def set_queue(edit: Edit, player: int, category: str | None = None) -> str:
    """Join a category's queue, or leave it. The player's party comes along."""
    if category is None:
        return queue_tickets.leave.within(edit, [player])
    return queue_tickets.join.within(edit, [player], categories.find(edit.desk, category).id)


@ROUTES.action("answer_match", "/players/{player}/match", accept=flag("A no ends the player's ticket."))
def answer_match(edit: Edit, player: int, accept: bool = True) -> str:
    """Answer a queue's match that needs acceptance."""
    return queue_tickets.answer.within(edit, [player], accept)


@ROUTES.action("report_result", "/players/{player}/report", ranks=RANKS, game=GAME)
def report_result(edit: Edit, player: int, ranks: list[int], game: str | None = None) -> str:
    """Report how the game ended. It counts once the other side reports the same, or the operator confirms."""
    return reported_results.report.within(edit, player, ranks, game)


@ROUTES.action("dispute_report", "/players/{player}/dispute", game=GAME)
def dispute_report(edit: Edit, player: int, game: str | None = None) -> str:
    """Object to what was reported, which leaves the decision to the operator."""
    return reported_results.dispute.within(edit, player, game)


@ROUTES.action("concede", "/players/{player}/concede", game=GAME)
def concede(edit: Edit, player: int, game: str | None = None) -> str:
    """Give up. It counts at once in a duel; in a team it reports the loss."""
    return reported_results.concede.within(edit, player, game)


@ROUTES.action("invite_to_party", "/players/{player}/party/invite", guest=whole("A player's id."))
def invite_to_party(edit: Edit, player: int, guest: int) -> str:
    """Invite someone to the player's party."""
    return self_service.invite.within(edit, player, guest)


@ROUTES.action(
    "answer_invitation", "/players/{player}/party/answer", other=whole("A player's id."), accept=flag()
)
def answer_invitation(edit: Edit, player: int, other: int, accept: bool = True) -> str:
    """Accept or decline the other's invitation. Declining also withdraws one that was sent to them."""
    return self_service.answer_invitation.within(edit, player, other, accept)


@ROUTES.action(
    "set_rivals", "/players/{player}/party/rivals", rivals=flag("A no keeps the party on one side.")
)
def set_rivals(edit: Edit, player: int, rivals: bool = True) -> str:
    """Let the player's party, which goes to one game, play against each other in it."""
    return presence.set_rivals.within(edit, player, rivals)


@ROUTES.action("leave_party", "/players/{player}/party/leave")
def leave_party(edit: Edit, player: int) -> str:
    """Leave the party."""
    return presence.leave_party.within(edit, [player])


@ROUTES.action(
    "issue_challenge", "/players/{player}/challenges", category=CATEGORY, opponent=whole("A player's id.")
)
def issue_challenge(edit: Edit, player: int, opponent: int, category: str = "1v1") -> str:
    """Challenge someone higher on the board."""
    return challenges.issue.within(edit, categories.find(edit.desk, category).id, player, opponent)


@ROUTES.action(
    "answer_challenge",
    "/players/{player}/challenges/{challenge}",
    answer=choice(["accept", "decline", "withdraw"]),
    forfeit=flag("If false, a decline that would be a forfeit is refused."),
)
def answer_challenge(edit: Edit, player: int, challenge: int, answer: str, forfeit: bool = True) -> str:
    """Accept or decline a challenge to the player, or withdraw one of their own."""
    for found in challenges.pending(edit.desk):
        entitled = found.challenger if answer == "withdraw" else found.challenged
        if found.id == challenge and entitled != player:
            raise Rejection(403, f"That challenge is not this player's to {answer}.")
    if answer == "decline":
        return challenges.decline.within(edit, challenge, forfeit)
    return (challenges.accept if answer == "accept" else challenges.withdraw).within(edit, challenge)
