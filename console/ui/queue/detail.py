"""Everything that is known about why one ticket or match waits."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from console.desk.queues.notes import Hindrance
from console.desk.queues.report import Ended, Matched, QueueReport, Searching
from console.flexmatch.language.document import as_number
from console.flexmatch.language.timeline import limits_at, next_expansion
from console.flexmatch.language.wording import (
    capitalised,
    describe_member,
    describe_rule,
    describe_team,
    member_values,
)
from console.ui.kit import paint, theme
from console.ui.kit.text import tip
from console.ui.kit.widgets import ElidedLabel, Part, column, label, scrolling, styled
from console.ui.queue.card_text import Entry, bound, card_text
from console.words import count, listing, stopwatch

Line = tuple[str, str]
LINE_HEIGHT = 21
MOST_LINES = 40


class Facts(QWidget):
    """A caption over lines of a name and a value. Hidden while it has none."""

    def __init__(self) -> None:
        super().__init__()
        self.caption = ""
        self.lines: list[Line] = []

    def show_lines(self, caption: str, lines: Sequence[Line]) -> None:
        shown = list(lines[:MOST_LINES])
        if len(lines) > MOST_LINES:
            shown.append((f"and {len(lines) - MOST_LINES} more", ""))
        self.setVisible(bool(shown))
        if (caption, shown) != (self.caption, self.lines):
            self.caption, self.lines = caption, shown
            words = "\n".join(f"{name}: {value}" for name, value in shown)
            self.setAccessibleName(f"{caption}\n{words}")
            self.setToolTip(tip(words))
            self.setFixedHeight(LINE_HEIGHT * (len(shown) + 1))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, font = QRect(0, 0, self.width(), LINE_HEIGHT), theme.font(figures=True)
        with QPainter(self) as painter:
            paint.text(painter, line, self.caption.upper(), "muted", theme.font(11, strong=True))
            for name, value in self.lines:
                line.translate(0, LINE_HEIGHT)
                room = max(line.width() // 3, line.width() - paint.width(value, font) - 12)
                taken = paint.text(painter, line.adjusted(0, 0, room - line.width(), 0), name, "muted", font)
                paint.text(painter, line.adjusted(taken + 12, 0, 0, 0), value, "text", font, paint.RIGHT)


class Gauge(QWidget):
    """The measured value as a bar, with a mark at the limit."""

    def __init__(self) -> None:
        super().__init__()
        self._hindrance: Hindrance | None = None
        self._tone = "warning"
        self._shares = (0.0, 0.0)
        self.setFixedHeight(56)

    def show_hindrance(self, hindrance: Hindrance | None, tone: str) -> None:
        texts = (hindrance.measured, hindrance.limit) if hindrance else ("", "")
        measured, limit = (as_number(text.replace(",", "")) for text in texts)
        self._hindrance, self._tone = None, tone
        if measured is not None and limit is not None and min(measured, limit) >= 0 and measured + limit:
            self._hindrance = hindrance
            self._shares = (measured / max(measured, limit), limit / max(measured, limit))
        self.setVisible(self._hindrance is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (found := self._hindrance) is None:
            return
        measured, limit = (round(share * (self.width() - 2)) for share in self._shares)
        top, words = QRect(0, 0, self.width(), 20), f"{found.relation} {found.limit}"
        with QPainter(self) as painter:
            taken = paint.text(painter, top, found.measured, self._tone, theme.font(15, True), paint.RIGHT)
            paint.text(painter, top.adjusted(0, 0, -taken - 8, 0), capitalised(found.subject), "muted")
            paint.box(painter, QRect(0, 24, self.width(), 8), "raised", radius=4)
            paint.box(painter, QRect(0, 24, measured, 8), self._tone, radius=4)
            painter.fillRect(limit, 21, 2, 14, theme.colour("text"))
            needed = paint.width(words, theme.font(12))
            left = max(0, min(limit - needed // 2, self.width() - needed))
            paint.text(painter, QRect(left, 37, self.width() - left, 18), words, "text", theme.font(12))


class TicketDetail(QFrame):
    """With nothing selected, it says what the queue's rule set asks for."""

    def __init__(self, *buttons: Part) -> None:
        super().__init__()
        self.title = ElidedLabel(role="heading")
        self.why, self.rule, self.footnote = (
            label(wrap=True),
            label("", "hint", True),
            label("", "hint", True),
        )
        self.why.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.gauge = Gauge()
        self.facts = [Facts() for _ in range(4)]
        body = column(self.why, self.gauge, self.rule, *self.facts, self.footnote, None, spacing=10)
        body.setContentsMargins(0, 0, 6, 0)
        area = scrolling(body)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName("Why it waits")
        self.setLayout(column(self.title, (area, 1), *buttons, margins=(14, 12, 10, 12)))
        styled(self, "panel").setMinimumWidth(320)

    def show_entry(self, report: QueueReport, entry: Entry | Ended | None, now: float) -> None:
        hindrance = entry.note.hindrance if isinstance(entry, Searching) else None
        if entry is None:
            title, why, tone = f"What a match of {report.category.title} needs", _needs(report), ""
            sections = [("Limits of a new ticket", _limits(report, 0)), ("To come", _to_come(report, 0))]
            footnote = _footnote(report)
        elif isinstance(entry, Ended):
            title, why, tone, sections = entry.title, entry.message, "", []
            footnote = f"It ended {stopwatch(now - entry.at)} ago, after waiting {stopwatch(entry.waited)}."
        else:
            text = card_text(report, entry, now)
            title, why, tone = entry.title, text.why, text.tone
            sections = _of_match(entry) if isinstance(entry, Matched) else _of_ticket(report, entry, now)
            footnote = text.outlook if isinstance(entry, Matched) else _footnote(report)
        self.title.setText(title)
        self.why.setText(why)
        self.gauge.show_hindrance(hindrance, tone)
        blocking = [rule for rule in report.rule_set.rules if hindrance and rule.name == hindrance.rule]
        self.rule.setText("".join(f"{rule.name}, as written: {describe_rule(rule)}" for rule in blocking))
        self.rule.setVisible(bool(blocking))
        self.footnote.setText(footnote)
        for facts, section in zip(self.facts, [*sections, *[("", [])] * len(self.facts)], strict=False):
            facts.show_lines(*section)


def _of_ticket(report: QueueReport, ticket: Searching, now: float) -> list[tuple[str, list[Line]]]:
    age = max(0.0, now - ticket.since)
    tries = [
        (rule, f"failed {failed:,} of {passed + failed:,}")
        for rule, passed, failed in ticket.note.metrics
        if passed + failed
    ]
    members = report.members(ticket.id)
    seen = [(member.id, describe_member(member, report.rule_set.attributes)) for member in members]
    if len(seen) == 1:
        seen = member_values(members[0], report.rule_set.attributes)
    return [
        ("Limits now in force", _limits(report, age)),
        ("To come", _to_come(report, age)),
        ("What the rules see", seen),
        ("Checks in this queue while it waited", tries),
    ]


def _of_match(match: Matched) -> list[tuple[str, list[Line]]]:
    awaited = {player.id for player in match.awaited}
    answers = [
        (player.name, "no answer yet" if player.id in awaited else "accepted") for player in match.players
    ]
    return [
        ("Teams", [(name, listing([p.name for p in team], 8)) for name, team in match.teams.items()]),
        ("Answers", answers if awaited else []),
    ]


def _limits(report: QueueReport, age: float) -> list[Line]:
    stage = report.rule_set.at(age)
    fewest = f"{stage.fewest_players} to " if stage.fewest_players < stage.most_players else ""
    limits = [
        (limit.target.names[0], bound(limit) + (" (expanded)" if limit.expanded else ""))
        for limit in limits_at(report.rule_set, age)
    ]
    return [*limits, ("Match size", fewest + count(stage.most_players, "player"))]


def _to_come(report: QueueReport, age: float) -> list[Line]:
    lines, reached, timeout = [], age, report.settings.request_timeout
    while (coming := next_expansion(report.rule_set, reached)) and coming.age < timeout:
        reached = coming.age
        lines += [
            (f"In {stopwatch(reached - age)}", f"{c.target.names[0]} {bound(c)}") for c in coming.changes
        ]
    return [*lines, (f"In {stopwatch(timeout - age)}", "it times out")]


def _needs(report: QueueReport) -> str:
    rule_set = report.rule_set
    rules = [f"{rule.name}: {describe_rule(rule)}" for rule in rule_set.enforced(rule_set.written)]
    return "\n\n".join([" ".join(map(describe_team, rule_set.teams)), *rules])


def _footnote(report: QueueReport) -> str:
    rule_set, notes = report.rule_set, []
    if rule_set.expansions:
        notes.append(f"A match is held to the limits of its {rule_set.algorithm.age_selection} ticket.")
    if report.cut_down:
        notes.append(f"The teams are cut down to fit the largest {report.category.title} battle.")
    return " ".join(notes)
