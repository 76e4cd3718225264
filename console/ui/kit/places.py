"""Takes the order in which some sides finished."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from console.errors import Refusal
from console.ui.kit import paint
from console.ui.kit.text import caption, tip
from console.ui.kit.widgets import column, label, row, scrolling, spin_box

WIDEST_NAME, SCROLL_BAR = 360, 16
FEWEST_SHOWN = 4


class PlacePicker(QWidget):
    changed = Signal()

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.places = [spin_box(f"Place of {name}", 0, len(names), 0, "last") for name in names]
        self.buttons = [QPushButton(autoDefault=False) for _ in names]
        for name, button, place in zip(names, self.buttons, self.places, strict=True):
            button.setText(caption(paint.cut(name, self.font(), WIDEST_NAME)))
            button.setToolTip(tip(name))
            button.clicked.connect(
                lambda *, place=place: place.setValue(0 if place.value() else self._next_place())
            )
            place.setFixedWidth(80)
            place.valueChanged.connect(self.changed)
        lines = [row((button, 1), place) for button, place in zip(self.buttons, self.places, strict=True)]
        advice = "Click the names in the order they finished. Equal places tie; the rest come last."
        area = scrolling(column(*lines, None, spacing=4))
        area.setMinimumSize(
            area.sizeHint().width() + SCROLL_BAR,
            sum(each.sizeHint().height() + 4 for each in lines[:FEWEST_SHOWN]),
        )
        self.setLayout(column(label(advice, "muted", wrap=True), (area, 1), spacing=12))

    def set_ranks(self, ranks: Sequence[int]) -> None:
        for place, rank in zip(self.places, ranks, strict=True):
            place.setValue(rank)

    def ranks(self) -> list[int]:
        if not any(place.value() for place in self.places):
            raise Refusal("Nobody has a place yet. Click the winner first.")
        return [place.value() or self._next_place() for place in self.places]

    def _next_place(self) -> int:
        return max(place.value() for place in self.places) + 1
