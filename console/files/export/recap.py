"""The recap of an event, as one page and as text to paste.

The page is laid out with tables, because Qt prints it too, and knows no other layout.
"""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple, TypeVar

from console.errors import Refusal
from console.files.export.html_page import document
from console.files.saving import save
from console.words import count

T = TypeVar("T")
CARDS_ACROSS, ROUNDS_ACROSS = 3, 5
PLACES_IN_TEXT = 10


class Match(NamedTuple):
    sides: Sequence[str]  # the entrants' names
    winner: int | None = None  # which of the sides
    score: str = ""  # such as "2-1" or "walkover"


class Round(NamedTuple):
    title: str
    matches: Sequence[Match]


class Bracket(NamedTuple):
    name: str
    rounds: Sequence[Round]


class Highlight(NamedTuple):
    title: str
    headline: str
    detail: str


class Placing(NamedTuple):
    place: int
    name: str
    points: int
    parts: str


class Recap(NamedTuple):
    name: str
    summary: str
    champions: Sequence[Highlight]  # the first is given the most room
    highlights: Sequence[Highlight]
    standings: Sequence[Placing]
    scoring: str
    brackets: Sequence[Bracket]


_STYLE = """
body { color: #1b2130; background-color: #ffffff; font-size: 10pt }
p { margin: 0 }
h1 { margin: 0; font-size: 26pt; font-weight: 600 }
h2 { margin-top: 22px; margin-bottom: 6px; font-size: 13pt; font-weight: 600 }
.quiet { color: #5b6578 }
.small { color: #5b6578; font-size: 8.5pt }
td.hero { background-color: #2b3f9e; padding: 20px }
.hero-title { color: #ffd45e; font-weight: 600 }
.hero-name { color: #ffffff; font-size: 24pt; font-weight: 600 }
.hero-detail { color: #dbe2ff }
td.card { background-color: #eef1f8; padding: 12px }
.card-title { color: #2b3f9e; font-size: 8.5pt; font-weight: 600 }
.card-name { font-size: 12pt; font-weight: 600 }
td.line { padding: 4px 8px; border-bottom: 1px solid #e3e7ef }
td.match { background-color: #eef1f8; padding: 5px 8px; font-size: 9pt }
.place1 { background-color: #ffd45e } .place2 { background-color: #ccd3df }
.place3 { background-color: #e6ab7c }
"""
_BROWSER_STYLE = """
html { background: #f3f5f9; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { max-width: 50rem; margin: 2rem auto; padding: 2.5rem; border-radius: 14px; line-height: 1.45;
  font-family: Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
td.hero, td.card, td.match { border-radius: 8px }
td[align] { white-space: nowrap }
tr { break-inside: avoid } h2 { break-after: avoid }
@media print, (max-width: 40rem) { html { background: #fff } body { margin: 0; padding: .5rem } }
"""


def write(path: Path, recap: Recap) -> None:
    makers = {".html": page, ".htm": page, ".txt": text}
    if path.suffix.lower() not in makers:
        raise Refusal(f"{path}: a recap is written as .html or .txt. The Event screen also saves it as PDF.")
    save(path, makers[path.suffix.lower()](recap).encode(errors="replace"))


def page(recap: Recap, for_browser: bool = True) -> str:
    """It needs no other file, no script and no network."""
    style = _STYLE + (_BROWSER_STYLE if for_browser else "")
    return document(recap.name, f"<style>{style}</style>", "\n".join(_sections(recap)))


def text(recap: Recap) -> str:
    """Short enough for a chat message: the standings are cut after tenth place, and brackets left out."""
    top = [each for each in recap.standings[: 2 * PLACES_IN_TEXT] if each.place <= PLACES_IN_TEXT]
    places = [f"{each.place}. {each.name}: {count(each.points, 'point')}" for each in top]
    if rest := len(recap.standings) - len(top):
        places.append(f"and {rest:,} more")
    champions, highlights = (
        [f"{each.title}: {each.headline} ({each.detail})" for each in group]
        for group in (recap.champions, recap.highlights)
    )
    blocks = ([recap.name, recap.summary], champions, places, highlights)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _sections(recap: Recap) -> Iterator[str]:
    yield f"<h1>{escape(recap.name)}</h1>{_line('quiet', recap.summary)}"
    if recap.champions:
        first, *others = recap.champions
        lines = map(_line, ("hero-title", "hero-name", "hero-detail"), first)
        yield _table([f'<td class="hero">{"".join(lines)}</td>'], 'cellspacing="6" style="margin-top: 14px"')
        yield _cards(others)
    if recap.highlights:
        yield f"<h2>Highlights</h2>{_cards(recap.highlights)}"
    yield "<h2>Standings</h2>"
    if recap.standings:
        rows = [_placing(each) for each in recap.standings]
        yield _table(rows, 'cellspacing="0" style="border-collapse: collapse; margin-bottom: 8px"')
        yield _line("small", recap.scoring)
    else:
        yield _line("quiet", "No game has been played.")
    for bracket in recap.brackets:
        yield f"<h2>{escape(bracket.name)}</h2>"
        yield from map(_rounds, _in_rows(bracket.rounds, ROUNDS_ACROSS))


def _cards(cards: Sequence[Highlight]) -> str:
    across = 2 if len(cards) == 4 else min(len(cards), CARDS_ACROSS) or 1
    cells = [
        f'<td class="card" valign="top" width="{100 // across}%">'
        f"{''.join(map(_line, ('card-title', 'card-name', 'small'), card))}</td>"
        for card in cards
    ]
    return _table(["".join(row) for row in _in_rows(cells, across)], 'cellspacing="6"')


def _placing(each: Placing) -> str:
    medal = f" place{each.place}" if each.place <= 3 and each.points else ""
    return (
        f'<td class="line{medal}" width="6%" align="center">{each.place}</td>'
        f'<td class="line" width="30%"><b>{escape(each.name)}</b></td>'
        f'<td class="line small">{escape(each.parts)}</td>'
        f'<td class="line" width="10%" align="right"><b>{each.points}</b></td>'
    )


def _rounds(rounds: Sequence[Round]) -> str:
    """Side by side, each centred on the one before."""
    width = f'width="{100 // len(rounds)}%"'
    titles = "".join(f'<td class="card-title" {width}>&nbsp;{escape(each.title)}</td>' for each in rounds)
    columns = (_table([_match(match) for match in each.matches], 'cellspacing="4"') for each in rounds)
    matches = "".join(f'<td valign="middle" {width}>{column}</td>' for column in columns)
    return _table([titles, matches], 'cellspacing="2"')


def _match(match: Match) -> str:
    sides = [
        f"<p><b>✓ {escape(side)}</b></p>" if number == match.winner else _line("quiet", side)
        for number, side in enumerate(match.sides)
    ]
    return f'<td class="match">{"".join(sides)}{_line("small", match.score)}</td>'


def _line(style: str, words: str) -> str:
    return f'<p class="{style}">{escape(words)}</p>' if words else ""


def _table(rows: Sequence[str], attributes: str) -> str:
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table width="100%" {attributes}>{body}</table>' if rows else ""


def _in_rows(items: Sequence[T], across: int) -> list[Sequence[T]]:
    return [items[start : start + across] for start in range(0, len(items), across)]
