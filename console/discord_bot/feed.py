"""Results as they happen, and an event's recap: what both the bot and the webhook post."""

from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.desk.discord import posts
from console.desk.events import recap
from console.desk.events.events import Event
from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged
from console.desk.league import categories
from console.discord_bot.message import Attachment, Message, bold, fitted, lines, plain
from console.files.export import recap as recap_documents
from console.files.export.discord import LIMIT, length
from console.words import count

MOST_WITH_RATINGS = 5  # results in one message
MOST_RATINGS = 12  # players in one result
LINES_IN_A_DIGEST = 15


class Post(NamedTuple):
    message: Message | None  # None if only the marks move
    marks: dict[str, int]  # for `posts.note`, once it is sent


def next_post(desk: Desk, outlet: str) -> Post | None:
    """However much has gathered during an outage, it makes one message."""
    with desk.reading():
        if unsent := posts.unsent(desk, outlet):
            return Post(_results(desk, unsent), unsent.marks)
        event = posts.unsent_recap(desk, outlet)
        if event is None or rating_backlog.is_behind(desk.store):
            return None
        return Post(_recap(desk, event), {posts.RECAPS: event.id})


def _results(desk: Desk, unsent: posts.Unsent) -> Message | None:
    titles = {category.id: category.title for category in categories.listed(desk)}
    items = [
        *((titles[result.category], result) for result in unsent.results),
        *(("Voided" if result.voided else "Corrected", result) for result in unsent.amended),
    ]
    if not items:
        return None
    entries = [f"{bold(lead)} · {plain(_outcome(result))}" for lead, result in items]
    if len(items) <= MOST_WITH_RATINGS:
        detailed = lines(*map(lines, entries, (_ratings(desk, result) for _, result in items)))
        if length(detailed) <= LIMIT:
            return Message(detailed)
    if length(lines(*entries)) <= LIMIT:
        return Message(lines(*entries))
    heading = f"**{count(len(items), 'result')} since the last post.** The file has them all."
    whole = "".join(f"{lead}: {_outcome(result)}\n" for lead, result in items)
    return Message(
        lines(heading, fitted(entries[:LINES_IN_A_DIGEST], LIMIT - length(heading) - 1)),
        attachment=Attachment("results.txt", whole.encode(errors="replace")),
    )


def _outcome(result: Logged) -> str:
    return f"{result.headline} ({result.headline_score})" if result.score else result.headline


def _ratings(desk: Desk, result: Logged) -> str:
    changes = result_log.rating_changes(desk, result)
    if not changes or len(changes) > MOST_RATINGS:
        return ""
    figures = [(part.name, *changes[part.player]) for part in result.parts]
    return "-# " + " · ".join(f"{plain(name)} {new} ({new - old:+})" for name, old, new in figures)


def _recap(desk: Desk, event: Event) -> Message | None:
    told = recap.of_event(desk, event)
    if not told.standings:
        return None
    name, *rest = recap_documents.text(told).splitlines()
    return Message(fitted([f"## {plain(name)}", *map(plain, rest)], LIMIT))
