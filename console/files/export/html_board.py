"""A board as one web page that needs no other file, no script and no network."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from console.files.export.html_page import document
from console.files.export.tables import Cell, Rows
from console.files.saving import save

_PODIUM = (1, 2, 3)
_STYLE = """
:root { color-scheme: light dark; --page: #f3f5f9; --card: #fff; --ink: #1b2130; --quiet: #5b6578;
  --rule: #e3e7ef; --accent: #3b5bdb }
@media (prefers-color-scheme: dark) {
  :root { --page: #11141b; --card: #1a1f2a; --ink: #e8ebf2; --quiet: #9aa4b8; --rule: #2a3140;
    --accent: #91a7ff }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.45 system-ui, sans-serif }
main { max-width: 52rem; margin: 0 auto; padding: 2.5rem 1rem }
h1 { margin: 0; font-size: 2rem; letter-spacing: -.02em; overflow-wrap: anywhere }
p { margin: .25rem 0 0; color: var(--quiet) }
.card { margin-top: 1.5rem; background: var(--card); border: 1px solid var(--rule);
  border-top: 3px solid var(--accent); border-radius: 12px; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .6rem .8rem; text-align: left }
th { color: var(--quiet); font-size: .8rem; font-weight: 600; white-space: nowrap }
td { border-top: 1px solid var(--rule); overflow-wrap: break-word }
.figure { text-align: right; white-space: nowrap }
.name { font-weight: 600; min-width: 5.5rem; overflow-wrap: anywhere }
.place { width: 1.9rem; text-align: center; color: var(--quiet); padding-right: 0 }
.medal { display: inline-block; width: 1.9rem; line-height: 1.9rem; border-radius: 50%; color: #1b2130;
  font-weight: 700 }
.m1 { background: #ffd45e } .m2 { background: #ccd3df } .m3 { background: #e6ab7c }
.empty { padding: 2rem; text-align: center; color: var(--quiet) }
tbody tr:hover { background: var(--page) }
@media (max-width: 40rem) { th, td { padding: .5rem .4rem } body { font-size: 14px } }
"""


def write_page(path: Path, header: Sequence[str], rows: Rows, title: str, subtitle: str = "") -> None:
    """`rows` are best first, and start with the place and the name. `header` starts at the name."""
    placed = [(place, cells) for place, *cells in rows]
    table = [cells for _, cells in placed]
    figures = [all(isinstance(row[c], int | float | None) for row in table) for c in range(len(header))]
    styles = ["name", *("figure" if figure else "text" for figure in figures[1:])]
    decimals = [_decimals([row[column] for row in table]) for column in range(len(header))]
    titles = "".join(
        f'<th scope="col" class="{style}">{escape(text)}</th>'
        for text, style in zip(header, styles, strict=True)
    )
    body = "\n".join(_row(place, row, styles, decimals) for place, row in placed)
    empty = f'<tr><td class="empty" colspan="{len(header) + 1}">Nobody is on this board yet.</td></tr>'
    main = f"""<main>
<h1>{escape(title)}</h1>
<p>{escape(subtitle)}</p>
<div class="card"><table>
<thead><tr><th scope="col" class="place">#</th>{titles}</tr></thead>
<tbody>
{body or empty}
</tbody>
</table></div>
</main>"""
    page = document(title, f"<style>{_STYLE}</style>", main)
    save(path, page.encode(errors="replace"))


def _decimals(column: list[Cell]) -> int:
    """As many as the column needs, up to two, so that its figures line up."""
    figures = [round(cell, 2) for cell in column if isinstance(cell, float)]
    return next((places for places in (0, 1) if all(round(f, places) == f for f in figures)), 2)


def _row(place: Cell, row: Sequence[Cell], styles: list[str], decimals: list[int]) -> str:
    badge = f'<span class="medal m{place}">{place}</span>' if place in _PODIUM else place
    cells = "".join(
        f'<td class="{style}">{_shown(cell, places)}</td>'
        for cell, style, places in zip(row, styles, decimals, strict=True)
    )
    return f'<tr><td class="place">{badge}</td>{cells}</tr>'


def _shown(cell: Cell, decimals: int) -> str:
    if isinstance(cell, int | float):
        return f"{cell:.{decimals}f}"
    return "" if cell is None else f"<bdi>{escape(str(cell))}</bdi>"
