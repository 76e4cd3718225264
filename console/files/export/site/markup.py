"""The frame of every page, and the pieces that pages share. Users' text enters only through `text`."""

import functools
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from console.files.export.html_page import document
from console.files.export.site.content import CategoryTag, Link, Person, Result
from console.files.values.dates import local_time
from console.rating.tiers import Tier
from console.words import listing

HOME, PLAYERS, RESULTS, EVENTS = "index.html", "players.html", "results.html", "events.html"
STYLE, SCRIPT = "ladder.css", "ladder.js"
MOST_NAMES = 4
QUARTER_HOUR = 900  # in any time zone of today, one lies within one day
_POLICY = "default-src 'none'; style-src 'self' file: 'unsafe-inline'; script-src 'self' file:; img-src data:"


class Frame(NamedTuple):
    title: str
    has_events: bool

    def page(self, path: str, title: str, section: str, *body: str) -> str:
        """Every link is written as from the top folder."""
        tabs = {HOME: "Boards", PLAYERS: "Players", RESULTS: "Results"}
        tabs |= {EVENTS: "Events"} if self.has_events else {}
        links = "".join(link(Link(name, target, target == section)) for target, name in tabs.items())
        head = f"""<base href="{"../" if "/" in path else "./"}">
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{STYLE}">
<script src="{SCRIPT}" defer></script>"""
        content = f"""\
<header><a class="brand" href="{HOME}">{text(self.title)}</a><nav aria-label="Site">{links}</nav></header>
<main>
{lines(body)}
</main>"""
        return document(" · ".join(filter(None, (title, self.title))), head, content, _POLICY)


def player_path(page: int) -> str:
    """By number, so that a link outlasts a change of name, and no name is in a file's."""
    return f"players/{page}.html"


def lines(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, parts))


@functools.lru_cache(maxsize=4096)
def text(words: str) -> str:
    """What is not plain ASCII is isolated, or a name written from the right would reorder its line."""
    return escape(words) if words.isascii() else f"<bdi>{escape(words)}</bdi>"


def link(target: Link) -> str:
    return f'<a href="{target.path}"{" aria-current=page" if target.is_here else ""}>{text(target.title)}</a>'


@functools.lru_cache(maxsize=16_384)
def who(person: Person) -> str:
    return text(person.name) if person.page is None else link(Link(person.name, player_path(person.page)))


def names(people: Sequence[Person]) -> str:
    return listing([who(person) for person in people], MOST_NAMES)


def tag(category: CategoryTag) -> str:
    return f'<span class="tag c{category.colour % 8}">{text(category.title)}</span>'


@functools.lru_cache(maxsize=512)
def badge(tier: Tier | None) -> str:
    return f'<span class="tier" style="--tier:{tier.colour}">{text(tier.name)}</span>' if tier else ""


def medal(place: int) -> str:
    return f'<span class="medal m{place}">{place}</span>' if place <= 3 else f"{place:,}"


def record(tally: Sequence[int]) -> str:
    return "–".join(map(str, tally))


def day(at: float) -> str:
    return _day(at // QUARTER_HOUR * QUARTER_HOUR)


@functools.lru_cache(maxsize=16_384)
def _day(at: float) -> str:
    moment = local_time(at)
    return f"{moment.day} {moment:%b %Y}"


def note(words: str) -> str:
    return f'<p class="note">{text(words)}</p>' if words else ""


def card(heading: str, *body: str, more: Link | None = None) -> str:
    """`heading` is markup."""
    head = f'<div class="head"><h2>{heading}</h2>{link(more) if more else ""}</div>' if heading else ""
    return f'<section class="card">{lines([head, *body])}</section>'


def search_box() -> str:
    """The script shows it, and narrows the page's `.searched` to what is typed."""
    return (
        '<input type="search" placeholder="Find a player" aria-label="Find a player" hidden>'
        '<p class="note" id="nobody" hidden>Nobody here has that name.</p>'
    )


def sentence(result: Result) -> str:
    best = result.sides[0][0]
    first = names([person for rank, side in result.sides if rank == best for person in side])
    rest = [person for rank, side in result.sides if rank != best for person in side]
    if len(result.sides) == 1:
        return f"{first} {'won' if best == 1 else 'lost'}"
    if not rest:
        if len(result.sides) == 2:
            return f"{names(result.sides[0][1])} drew with {names(result.sides[1][1])}"
        return f"{first} drew"
    if len(result.sides) == 2:
        return f"{first} beat {names(rest)}"
    return f"{first} won a field of {len(result.sides)}, ahead of {names(rest)}"


def entry(main: str, *details: str) -> str:
    """A line with its details beneath. All of it is markup."""
    return f"<div><p>{main}</p><small>{' · '.join(filter(None, details))}</small></div>"


def item(main: str, *details: str, after: str = "") -> str:
    return f"<li>{entry(main, *details)}{after}</li>"


def rows(items: Iterable[str], empty: str = "") -> str:
    return f'<ul class="rows">{body}</ul>' if (body := lines(items)) else note(empty)


def results(found: Sequence[Result]) -> str:
    told = (item(sentence(each), tag(each.category), day(each.at), text(each.remark)) for each in found)
    return rows(told, "No game has been played yet.")
