"""Events, and tournaments with their brackets."""

from collections.abc import Sequence
from html import escape

from console.files.export.site import markup
from console.files.export.site.content import Bracket, Entry, MatchBox, MatchSide, Placing, Table
from console.files.export.site.markup import EVENTS, Frame, card, note, text

BOX_WIDTH, SIDE_HEIGHT, CAPTION_HEIGHT = 200, 28, 20  # site.css has the same figures


def index(frame: Frame, events: Sequence[Entry], tournaments: Sequence[Entry]) -> str:
    lists = [
        card(title, entries(held))
        for title, held in (("Events", events), ("Tournaments", tournaments))
        if held
    ]
    return frame.page(
        EVENTS, "Events", EVENTS, "<h1>Events</h1>", f'<div class="grid">{markup.lines(lists)}</div>'
    )


def entries(held: Sequence[Entry]) -> str:
    return markup.rows(markup.item(markup.link(each.link), text(each.about), _won_by(each)) for each in held)


def event(frame: Frame, entry: Entry, standings: Table, tournaments: Sequence[Entry]) -> str:
    return _page(
        frame, entry, card("Tournaments", entries(tournaments)) if tournaments else "", _table(standings)
    )


def tournament(frame: Frame, entry: Entry, brackets: Sequence[Bracket], tables: Sequence[Table]) -> str:
    """A table with figures says how it stands, so it comes first. Mere places follow the bracket."""
    first, last = [each for each in tables if each.columns], [each for each in tables if not each.columns]
    return _page(frame, entry, *map(_table, first), *map(_bracket, brackets), *map(_table, last))


def _page(frame: Frame, entry: Entry, *body: str) -> str:
    title, path, _ = entry.link
    winners = f'<p class="winner">{_won_by(entry)}</p>' if entry.winners else ""
    return frame.page(path, title, EVENTS, f"<h1>{text(title)}</h1>", note(entry.about), winners, *body)


def _won_by(entry: Entry) -> str:
    return f"Won by {markup.names(entry.winners)}" if entry.winners else ""


def _table(table: Table) -> str:
    if not table.rows:
        return card(text(table.title), note("Nobody has a place yet."))
    titles = "".join(f'<th class="figure">{text(title)}</th>' for title in table.columns)
    head = f'<thead><tr><th class="place">#</th><th>Name</th>{titles}</tr></thead>'
    body = markup.lines(map(_placing, table.rows))
    return card(
        text(table.title),
        f'<div class="wide"><table>{head}<tbody>{body}</tbody></table></div>',
        note(table.note),
    )


def _placing(row: Placing) -> str:
    detail = f"<small>{text(row.detail)}</small>" if row.detail else ""
    figures = "".join(f'<td class="figure">{figure}</td>' for figure in row.figures)
    name = f'<td class="name">{markup.who(row.person)}{detail}</td>'
    return f'<tr><td class="place">{markup.medal(row.place)}</td>{name}{figures}</tr>'


def _bracket(bracket: Bracket) -> str:
    lines = "".join(f'<polyline points="{" ".join(f"{x},{y}" for x, y in line)}"/>' for line in bracket.lines)
    headings = [f'<h3 style="left:{x}px;top:{y}px">{text(title)}</h3>' for x, y, title in bracket.headings]
    parts = markup.lines([f'<svg aria-hidden="true">{lines}</svg>', *headings, *map(_box, bracket.boxes)])
    drawn = f'<div class="bracket" style="width:{bracket.width}px;height:{bracket.height}px">{parts}</div>'
    return card(text(bracket.title), f'<div class="wide" tabindex="0">{drawn}</div>')


def _box(box: MatchBox) -> str:
    body = f"<small>{text(box.caption)}</small><ul>{''.join(map(_side, box.sides))}</ul>"
    return f'<div class="match" style="left:{box.x}px;top:{box.y}px">{body}</div>'


def _side(side: MatchSide) -> str:
    style = "won" if side.won else "known" if side.is_known else "unknown"
    figure = side.figure or ("✓" if side.won else "")
    name = f'<p title="{escape(side.person.name)}">{markup.who(side.person)}</p>'
    return f'<li class="{style}">{name}{figure}</li>'
