"""Edits what players bring to the rule sets."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from console.desk.league import attributes, roster
from console.desk.league.attributes import Sheet
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.flexmatch.language.model import Attribute
from console.ui.kit import paint
from console.ui.kit.dialogs import FormDialog, size_to
from console.ui.kit.widgets import ElidedLabel, column, label, named, panel, scrolling
from console.ui.rulesets.notation import BY_ATTRIBUTE_TYPE, Notation
from console.ui.session import Session
from console.words import listing

_KINDS = {
    "number": "a number",
    "string": "a text",
    "string_list": "a list, as in dune, mesa",
    "string_number_map": "names with numbers, as in dune: 80, mesa: 20",
}
_EACH_THEIR_OWN = "Each keeps their own, unless you type here"
_LATENCY_HELP = "Milliseconds by region, as in eu-west: 35, us-east: 110. Latency rules go by these."


def edit_attributes(parent: QWidget, session: Session, *players: int) -> None:
    try:
        AttributesDialog(parent, session, players).open()
    except Refusal as refusal:
        session.refused.emit(str(refusal))


class _Field(QLineEdit):
    def __init__(self, name: str, notation: Notation, value: object, placeholder: str) -> None:
        super().__init__(notation.write(value), placeholderText=placeholder)
        self._notation, self._stored = notation, self.text()
        named(self, name).setCursorPosition(0)

    @property
    def edited(self) -> bool:
        return self.text() != self._stored

    @property
    def value(self) -> object:
        return self._notation.read(self.text().strip())


class AttributesDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, players: Sequence[int]) -> None:
        """With several players, a field shows what they have in common, and only edited fields are set."""
        sheet, stored = attributes.sheet(session.desk, players[0]), attributes.of_everyone(session.desk)
        super().__init__(parent, f"Attributes of {roster.who(session.desk, players)}", "Save")
        self._session, self._players = session, players
        choices = attributes.choices(session.desk)
        self.fields: dict[str, _Field] = {}
        body = column(spacing=10, margins=(0, 0, 4, 0))
        for name, declarations in attributes.declared(session.desk).items():
            first = declarations[0][1]
            notation, default = BY_ATTRIBUTE_TYPE[first.type], first.default
            fallback = notation.write(list(default) if isinstance(default, tuple) else default)
            fallback = "empty" if default in ((), {}, "") else fallback
            unset = "Not set, and needed for a match" if default is None else f"Default: {fallback}"
            value = sheet.attributes.get(name)
            if any(stored.get(player, {}).get(name) != value for player in players):
                value, unset = None, _EACH_THEIR_OWN
            field = self.fields[name] = _Field(name, notation, value, unset)
            named_values = f" The rules know {listing(choices[name].words, 12)}." if name in choices else ""
            hint = label(_usage(declarations) + named_values, "hint", wrap=True)
            body.addLayout(column(ElidedLabel(name, "strong"), field, hint, spacing=3))
        if not self.fields:
            advice = (
                "No live rule set declares an attribute that players set. Add one under Rules > Rule sets."
            )
            body.addWidget(label(advice, "muted", wrap=True))
        delays = BY_ATTRIBUTE_TYPE["string_number_map"]
        shown = (sheet.latencies or None, "None reported") if len(players) == 1 else (None, _EACH_THEIR_OWN)
        self.latencies = _Field("Latencies", delays, *shown)
        hint = label(_LATENCY_HELP, "hint", wrap=True)
        body.addLayout(column(label("Latencies", "strong"), self.latencies, hint, spacing=3))
        if len(players) == 1:
            body.addWidget(_supplied(sheet))
        body.addStretch(1)
        self.build((scrolling(body), 1))
        size_to(self, 540, min(660, 380 + 76 * max(1, len(self.fields))))
        next(iter(self.fields.values()), self.latencies).setFocus()

    def submit(self) -> None:
        values = {name: field.value for name, field in self.fields.items() if field.edited}
        latencies = (self.latencies.value or {}) if self.latencies.edited else None
        self._session.attempt(attributes.change_all, self._players, values, latencies)


def _usage(declarations: Sequence[tuple[CategoryInfo, Attribute]]) -> str:
    kind = declarations[0][1].type
    alike = listing([category.title for category, each in declarations if each.type == kind])
    others = listing([category.title for category, each in declarations if each.type != kind])
    clash = f" It has another type in {others}, where this value does not count." if others else ""
    return f"For {alike}: {_KINDS[kind]}.{clash}"


def _supplied(sheet: Sheet) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(0, 1)
    lines = [("From the league", "skill", "sigma", "level")]
    lines += [(s.category.title, str(s.skill), f"{s.sigma:.1f}", str(sheet.level)) for s in sheet.standings]
    for line, (title, *figures) in enumerate(lines):
        grid.addWidget(ElidedLabel(title, "muted" if line else "strong"), line, 0)
        for place, text in enumerate(figures, 1):
            grid.addWidget(label(text, "muted" if line else "strong"), line, place, paint.RIGHT)
    return panel(grid)
