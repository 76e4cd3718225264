"""The list of players, and a page for each."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from console.files.export.site import markup
from console.files.export.site.content import Career, Finish, Link, Outing, Person, Result
from console.files.export.site.markup import PLAYERS, Frame, card, item, note, text
from console.files.export.site.plot import plot
from console.words import count, ordinal

# A result is on the page of each of its players, and is worded once.
_TOLD: WeakKeyDictionary[Result, str] = WeakKeyDictionary()


def index(frame: Frame, people: Sequence[Person]) -> str:
    listed = markup.lines(f"<li>{markup.who(person)}</li>" for person in people)
    return frame.page(
        PLAYERS,
        "Players",
        PLAYERS,
        "<h1>Players</h1>",
        note(f"{count(len(people), 'player')}."),
        markup.search_box(),
        card("", f'<ul class="names searched">{listed}</ul>') if people else "",
    )


def player(frame: Frame, path: str, name: str, careers: Sequence[Career]) -> str:
    return frame.page(path, name, PLAYERS, f"<h1>{text(name)}</h1>", *map(_career, careers))


def _career(career: Career) -> str:
    recent = markup.rows(map(_outing, career.recent), "No games yet.")
    finishes = f"<h3>Seasons</h3>{markup.rows(map(_finish, career.finishes))}" if career.finishes else ""
    drawn = plot(career.curve, career.category.colour) if career.curve else ""
    return card(
        f"{markup.tag(career.category)} {markup.badge(career.tier)}",
        f'<div class="career"><div>{_facts(career)}{drawn}{finishes}</div>',
        f"<div><h3>Recent results</h3>{recent}</div></div>",
        more=Link("Board", career.board),
    )


def _facts(career: Career) -> str:
    facts = {}
    if career.rating is not None:
        facts["Provisional" if career.provisional else "Rating"] = str(career.rating)
    place = career.place
    facts["Place"] = f"{ordinal(place[0])} <small>of {place[1]:,}</small>" if place else "Inactive"
    facts["W–L–D"] = markup.record(career.record)
    if career.curve:
        facts["Peak"] = str(max(rating for _, rating in career.curve.points))
    return f"<dl>{''.join(f'<div><dt>{name}</dt><dd>{fact}</dd></div>' for name, fact in facts.items())}</dl>"


def _outing(outing: Outing) -> str:
    outcome, result, change = outing
    if (told := _TOLD.get(result)) is None:
        told = _TOLD[result] = markup.entry(
            markup.sentence(result), markup.day(result.at), text(result.remark)
        )
    signed = "" if change is None else f"<b>{'+' if change > 0 else '−' if change else ''}{abs(change)}</b>"
    return f'<li><abbr class="outcome {outcome}" title="{outcome}">{outcome[0]}</abbr>{told}{signed}</li>'


def _finish(finish: Finish) -> str:
    return item(
        markup.link(finish.season),
        f"{ordinal(finish.place)} of {finish.of:,}",
        after=markup.badge(finish.tier),
    )
