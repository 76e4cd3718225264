"""The front page, the boards and the latest results."""

from collections.abc import Sequence

from console.files.export.site import markup
from console.files.export.site.content import Board, BoardLine, Entry, Link, Result
from console.files.export.site.event_pages import entries
from console.files.export.site.markup import EVENTS, HOME, RESULTS, Frame, card, link, note, text
from console.files.values.dates import local_time
from console.words import count

TOP, LATEST_RESULTS, LATEST_EVENTS = 10, 8, 3


def home(
    frame: Frame, now: float, boards: Sequence[Board], results: Sequence[Result], events: Sequence[Entry]
) -> str:
    """It alone has the time of writing, so that other pages change only when their figures do."""
    tops = [
        card(
            markup.tag(board.category) + (f" <small>{text(board.season)}</small>" if board.season else ""),
            _table(board, board.lines[:TOP]),
            more=Link("Whole board", board.path),
        )
        for board in boards
    ]
    latest = card("Latest results", markup.results(results[:LATEST_RESULTS]), more=Link("More", RESULTS))
    held = card("Events", entries(events[:LATEST_EVENTS]), more=Link("All", EVENTS)) if events else ""
    unsure = any(line.provisional for board in boards for line in board.lines[:TOP])
    return frame.page(
        HOME,
        "",
        HOME,
        f"<h1>{text(frame.title)}</h1>",
        note(f"Updated {markup.day(now)}, {local_time(now):%H:%M %Z}."),
        f'<div class="grid">{markup.lines([*tops, latest, held])}</div>',
        note("? marks a provisional rating, after only a few games." if unsure else ""),
    )


def board(
    frame: Frame, shown: Board, games: Sequence[Link], seasons: Sequence[Link], measures: Sequence[Link]
) -> str:
    """The links lead to the other boards."""
    title = " · ".join(filter(None, (shown.category.title, shown.season)))
    picker = ""
    if len(seasons) > 1:
        choices = f'<nav aria-label="Season">{"".join(map(link, seasons))}</nav>'
        picker = f"<details><summary>{text(shown.season)}</summary>{choices}</details>"
    legend = "".join(f"<li>{markup.badge(tier)} {rule}</li>" for tier, rule in shown.tiers)
    return frame.page(
        shown.path,
        title,
        HOME,
        _pills("Category", games),
        f"<h1>{text(shown.category.title)}</h1>",
        f'<div class="tools">{picker}{_pills("Board", measures)}</div>',
        note(" ".join([f"{count(len(shown.lines), 'player')}.", *shown.notes])),
        markup.search_box() if len(shown.lines) > TOP else "",
        card("", _table(shown, shown.lines)),
        f'<ul class="legend">{legend}</ul>' if legend else "",
    )


def results(frame: Frame, latest: Sequence[Result]) -> str:
    return frame.page(
        RESULTS, "Results", RESULTS, "<h1>Latest results</h1>", card("", markup.results(latest))
    )


def _pills(name: str, links: Sequence[Link]) -> str:
    return (
        f'<nav class="pills" aria-label="{name}">{"".join(map(link, links))}</nav>' if len(links) > 1 else ""
    )


def _table(board: Board, lines: Sequence[BoardLine]) -> str:
    if not lines:
        return note("Nobody is on this board.")
    figure = f'<th class="figure">{board.measure}</th>' if board.measure else ""
    record = '<th class="figure" title="Wins, losses and draws">W–L–D</th>'
    head = f'<th class="place">#</th><th>Player</th>{figure}{record}'
    body = markup.lines(map(_row, lines))
    return f'<table><thead><tr>{head}</tr></thead><tbody class="searched">{body}</tbody></table>'


def _row(line: BoardLine) -> str:
    mark = '<abbr title="Provisional">?</abbr> ' if line.provisional else ""
    figure = f'<td class="figure">{mark}<b>{line.figure}</b></td>' if line.figure else ""
    return (
        f'<tr><td class="place">{markup.medal(line.place)}</td>'
        f'<td><div class="who">{markup.who(line.person)}{markup.badge(line.tier)}</div></td>'
        f'{figure}<td class="figure quiet">{markup.record(line.record)}</td></tr>'
    )
