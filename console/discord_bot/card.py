"""What one member alone is shown: where they stand and why, with the controls that make sense there."""

from collections.abc import Iterator

from console.desk.discord.members import Member, MemberStatus
from console.desk.floor.state import Attendee
from console.desk.league import attributes, categories, roster
from console.discord_bot import calls, live
from console.discord_bot.message import (
    LONGEST_CHOICE,
    MOST_CHOICES,
    MOST_ROWS,
    Button,
    Menu,
    Message,
    Option,
    Row,
    bold,
    command,
    in_rows,
    lines,
    plain,
    relative,
)
from console.discord_bot.scene import Scene
from console.lobby import Preference, State
from console.views.state import Json
from console.words import listing

JOIN = Button("Join", "join", "success")
STRANGER = Message("You have not played here yet. Press **Join**, and choose your name.", [[JOIN]])
_MEANINGS = {
    Preference.BEST: "Your first choice",
    Preference.LIKE: "You are glad to play it",
    Preference.OK: "Only if nothing better is on",
    Preference.NEVER: "You are never seated in it",
}


def of_claimant(member: Member) -> Message:
    if member.status == MemberStatus.PENDING:
        text = (
            f"You asked to be {bold(member.name)}. Staff must approve that, and you are mentioned if they do."
        )
    else:
        text = f"Staff have not accepted you as {bold(member.name)}."
    return Message(text, [[Button("Choose another name", "join")]])


def status(scene: Scene, member: Member, me: Json) -> Message:
    """`me` is what their phone would be sent."""
    attendee = scene.floor.attendees.get(member.player)
    text = lines(
        *(_situation(scene, attendee, me) if attendee else ["**You are not checked in.**"]),
        *(f"⚠️ {plain(ban['sentence'])}" for ban in me["bans"]),
        *(_next_match(cup) for cup in me["tournaments"] if cup["next"]),
        *(f"-# {_news(item)}" for item in me["news"]),
        f"-# You play as {plain(member.name)}.",
    )
    return Message(text, list(_controls(scene, attendee, me)) if attendee else [[JOIN]])


def preferences(scene: Scene, member: Member, game: str = "") -> Message:
    """With a game, it also offers the preferences for that one."""
    stated, known = roster.preferences_of(scene.desk, member.player), scene.floor.categories
    own = {each.key: stated.get(each.key, Preference.LIKE) for each in known}
    summary = [
        f"**{preference.word.capitalize()}:** {plain(', '.join(titles))}"
        for preference in _MEANINGS
        if (titles := [each.title for each in known if own[each.key] is preference])
    ]
    picked = categories.pick(known, game) if game else None
    offered = known if len(known) <= MOST_CHOICES else sorted(known, key=lambda each: each is not picked)
    games = [Option(each.title, each.key, each is picked) for each in offered]
    rows: list[Row] = [Menu("Choose a game to change…", "preferences", games)]
    if picked:
        options = [
            Option(p.word.capitalize(), p.word, p is own[picked.key], why) for p, why in _MEANINGS.items()
        ]
        rows.append(Menu("Your preference", command("prefer", picked.key), options))
    chosen = attributes.chosen(scene.desk, member.player)
    for name, choice in attributes.choices(scene.desk).items():
        summary.append(f"**Your {plain(name)}:** {plain(listing(chosen[name], 25)) or 'not chosen'}")
        options = [
            Option(word, word, word in chosen[name]) for word in choice.words if len(word) <= LONGEST_CHOICE
        ]
        rows.append(Menu(f"Your {name}…", command("choose", name), options, choice.several))
    return Message(lines(*summary), rows[:MOST_ROWS])


def tournaments(me: Json) -> Message:
    cups = [cup for cup in me["tournaments"] if cup["entrant"] or cup["can_enter"]]
    text = [
        _next_match(cup)
        if cup["next"]
        else f"{bold(cup['name'])}: {plain(cup['standing']) or 'it is open for entries.'}"
        for cup in cups
    ]
    entries = [
        Button(f"Enter {c['name']}", command("enter", c["id"]), "success") for c in cups if c["can_enter"]
    ]
    return Message(
        lines(*text) or "You are in no tournament, and none is open for entries.", in_rows(entries)
    )


def _situation(scene: Scene, attendee: Attendee, me: Json) -> Iterator[str]:
    battle = scene.floor.battles.get(attendee.battle or 0)
    if battle and attendee.state is State.PLAYING:
        yield f"**You are playing in {plain(battle.name)}.**"
        if report := scene.reports.get(battle.id):
            yield from (f"{plain(report.account(ranks))}." for ranks in report.versions)
            yield "Staff will settle it." if report.disputed else "It counts once the other side agrees."
    elif attendee.state is not State.READY:
        yield "**You are on a break.** Nobody will seat you until you are back."
    elif question := me["call"] or me["match"]:
        what = plain(battle.name) if battle else "Your match"
        if question["answered"]:
            yield f"**You are ready.** {what} waits for the others."
        else:
            yield f"**{what} is about to start. Are you ready?** Time is up {relative(question['deadline'])}."
    else:
        where = f"have a seat in {plain(battle.name)}" if battle else "are waiting for a game"
        yield f"**You {where}.** Your wait began {relative(attendee.waiting_since)}."
        yield from (plain(me[key]) for key in ("because", "why", "wait"))
    if me["party"]:
        yield f"Your party: you and {plain(listing(me['party'], 10))}."
        yield "" if me["party_has_game"] else "There is no game that all of you may and would play."
    if me["invited"]:
        yield f"You have invited {plain(listing([guest['name'] for guest in me['invited']]))}."


def _controls(scene: Scene, attendee: Attendee, me: Json) -> Iterator[Row]:
    battle = scene.floor.battles.get(attendee.battle or 0)
    refresh = Button("Refresh", "status")
    if battle and attendee.state is State.PLAYING:
        report = scene.reports.get(battle.id)
        is_asked = report and not report.disputed and attendee.id not in report.votes
        yield calls.report_controls(scene, battle, attendee)
        yield [*(calls.answer_controls(report) if report and is_asked else ()), refresh]
        return
    for question, answers in ((me["call"], calls.READY), (me["match"], calls.MATCH)):
        if question and not question["answered"]:
            yield answers
            return
    if attendee.state is not State.READY:
        buttons = [Button("I am back", "join", "success")]
    else:
        buttons = [Button("Take a break", "break")]
        if battle or attendee.queue is not None:
            buttons.insert(0, Button(f"Leave the {'battle' if battle else 'queue'}", "pool"))
    yield [*buttons, Button("Leave", "leave"), refresh]
    if me["party"]:
        sides = (
            ("Stay on one side", "no") if me["rivals"] else ("Let the party play against each other", "yes")
        )
        yield [Button("Leave the party", "unparty"), Button(sides[0], command("rivals", sides[1]))]
    for host in me["invited_by"][:2]:
        yield calls.invitation_controls(host["id"], attendee.id, host["name"])
    if attendee.state is State.READY and not attendee.reserved:
        yield next(live.menus(scene))


def _next_match(cup: Json) -> str:
    match = cup["next"]
    against = f" against {match['against']}" if match["against"] else ""
    expected = f" Expected {relative(match['expected_at'])}." if match["expected_at"] else ""
    sentence = f"your next match is {match['round']}{against}. {match['waits_for']}".strip()
    return f"{bold(cup['name'])}: {plain(sentence)}{'' if match['battle'] else expected}"


def _news(item: Json) -> str:
    rating = f" Your rating went from {item['before']} to {item['after']}." if "after" in item else ""
    return plain(f"{item['title']}. {item['text']}".strip()) + rating
