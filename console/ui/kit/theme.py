"""One set of design tokens, in a light and a dark version, for widgets, delegates, icons and plots."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from string import Template
from typing import Any

import qtawesome
from PySide6.QtCore import QObject, QRect, QSize, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QIcon,
    QIconEngine,
    QPainter,
    QPalette,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QApplication

from console.paths import resource


@dataclass(frozen=True)
class Tokens:
    window: str
    rail: str
    surface: str
    raised: str
    border: str
    handle: str
    text: str
    muted: str
    faint: str
    accent: str  # for text and lines
    accent_soft: str
    accent_line: str
    selection: str
    primary: str  # for filled buttons
    on_primary: str
    good: str
    warning: str
    bad: str
    bad_soft: str
    series: Sequence[str]  # the colours of categories and of plotted lines


LIGHT = Tokens(
    window="#f3f4f8",
    rail="#e9ebf2",
    surface="#ffffff",
    raised="#eceef4",
    border="#d7dae4",
    handle="#c2c7d5",
    text="#1b1f2b",
    muted="#596176",
    faint="#8d94a7",
    accent="#4250cc",
    accent_soft="#e2e6fc",
    accent_line="#a3adf0",
    selection="#d9defb",
    primary="#4f5bd5",
    on_primary="#ffffff",
    good="#14784d",
    warning="#9a5b00",
    bad="#c22f3e",
    bad_soft="#fdecee",
    series=("#1668c9", "#b9530b", "#8443cf", "#0b7d6c", "#c02f7c", "#6b7410", "#0c7796", "#a5402f"),
)
DARK = Tokens(
    window="#14161d",
    rail="#0f1117",
    surface="#1c1f29",
    raised="#282c39",
    border="#313646",
    handle="#414759",
    text="#e8eaf1",
    muted="#a0a7ba",
    faint="#6c7389",
    accent="#98a3ff",
    accent_soft="#23284a",
    accent_line="#4b55a3",
    selection="#323963",
    primary="#5a66e0",
    on_primary="#ffffff",
    good="#56cf96",
    warning="#f3b755",
    bad="#ff8791",
    bad_soft="#3a1f26",
    series=("#62adff", "#ffa05c", "#bd93ff", "#45cfb4", "#ff85c0", "#c5d05a", "#55cbea", "#f5907f"),
)


class _Events(QObject):
    changed = Signal()


events = _Events()
_current = LIGHT
# Icons keep these very objects, so changing them in place recolours every icon.
_colours = {
    field.name: QColor(getattr(LIGHT, field.name)) for field in fields(Tokens) if field.name != "series"
}


def is_dark() -> bool:
    return _current is DARK


def colour(token: str) -> QColor:
    """A token's present colour. Do not change it; use `tint`."""
    return _colours[token]


def series(number: int) -> QColor:
    """The colour of a category (by its `colour`), or of the nth line of a plot."""
    return QColor(_current.series[number % len(_current.series)])


def tint(base: QColor, opacity: float) -> QColor:
    tinted = QColor(base)
    tinted.setAlphaF(opacity)
    return tinted


@functools.cache
def icon(name: str, token: str = "muted") -> QIcon:
    """A Material Design icon, which follows the theme."""
    checked = _colours["accent" if token == "muted" else token]
    drawn = _icon_font().icon(
        f"mdi6.{name}", color=_colours[token], color_on=checked, color_disabled=_colours["handle"]
    )
    return QIcon(_KeptIcon(drawn))


class _KeptIcon(QIconEngine):
    """Keeps an icon's pictures, since qtawesome would draw one anew each time that a button is painted."""

    def __init__(self, drawn: QIcon) -> None:
        super().__init__()
        self._drawn = drawn
        self._kept: dict[object, QPixmap] = {}

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        self._drawn.paint(painter, rect, mode=mode, state=state)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = size.toTuple(), mode, state, is_dark()
        if key not in self._kept:
            self._kept[key] = self._drawn.pixmap(size, 1.0, mode, state)
        return self._kept[key]


@functools.cache
def _icon_font() -> Any:
    """`qtawesome.icon` would load all twelve of its fonts, which takes 10 MB more."""
    folder = Path(qtawesome.get_fonts_info()[0])
    files = (next(folder.glob(f"materialdesignicons6-*.{kind}")).name for kind in ("ttf", "json"))
    # Without the folder, it would install its fonts into Windows.
    return qtawesome.IconicFont(("mdi6", *files, str(folder)))


@functools.cache
def font(size: int = 13, strong: bool = False, figures: bool = False) -> QFont:
    """`size` is in pixels. With `figures`, digits are equally wide, so that clocks keep still."""
    made = QFont("Inter")
    made.setPixelSize(size)
    made.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if figures:
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


def apply(dark: bool) -> None:
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.styleSheet() and dark == is_dark():
        return
    if not application.styleSheet():
        for file in sorted(resource("fonts").glob("*.otf")):
            QFontDatabase.addApplicationFont(str(file))
        application.setStyle("Fusion")
        application.setWindowIcon(QIcon(str(resource("theme", "icon.svg"))))
    _current = DARK if dark else LIGHT
    for token, live in _colours.items():
        live.setRgba(QColor(getattr(_current, token)).rgba())
    QPixmapCache.clear()
    application.setPalette(_palette())
    sheet = Template(resource("theme", "widgets.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(vars(_current), images=resource("theme").as_posix()))
    # Last, since on Windows and macOS a new style gives menus, lists and tooltips the system's font.
    application.setFont(font())
    events.changed.emit()


def _palette() -> QPalette:
    role = QPalette.ColorRole
    tokens = {
        "window": [role.Window],
        "surface": [role.Base, role.Light],
        "raised": [role.Button, role.AlternateBase, role.ToolTipBase, role.Midlight],
        "border": [role.Mid, role.Dark, role.Shadow],
        "text": [role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText],
        "faint": [role.PlaceholderText],
        "selection": [role.Highlight],
        "accent": [role.Link, role.LinkVisited, role.Accent],
    }
    palette = QPalette()
    for token, roles in tokens.items():
        for each in roles:
            palette.setColor(each, _colours[token])
    for each in tokens["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, _colours["faint"])
    return palette
