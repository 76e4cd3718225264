"""Fills a combo box with the categories."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from console.desk.categories import CategoryInfo
from console.ui.kit.widgets import set_choices, swatch


def set_categories(box: QComboBox, known: Sequence[CategoryInfo], chosen: int | None) -> None:
    """As `set_choices`, each with a dot in its colour."""
    set_choices(box, [(category.id, category.title) for category in known], chosen)
    for place, category in enumerate(known):
        box.setItemIcon(place, swatch(category.colour))
