"""Edits a copy of a pass's snapshot: a player's preferences and rating, a category's limits, the rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from console.errors import Refusal
from console.juggler.debug import with_category, with_preference, with_rating, with_rules
from console.juggler.debug.what_if import player_named, rating_or_none
from console.lobby import JugglerRules, Lobby, Preference
from console.ui.kit.dialogs import form
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.widgets import ElidedLabel, column, combo_box, holder, label, panel, set_choices, spin_box
from console.ui.passes.questions.player_panel import PlayerBox

PREFERENCES = [(preference.value, preference.word) for preference in reversed(Preference)]
LARGEST = 1_000_000
NO_GAP = -1


class SnapshotEditor(QWidget):
    edited = Signal(object)  # the copy as it was before
    refused = Signal(str)

    lobby: Lobby  # from the first `open` on

    def __init__(self) -> None:
        super().__init__()
        self.player = PlayerBox("Player to change")
        self.player.currentIndexChanged.connect(self._show_values)
        self.preferences: dict[str, QComboBox] = {}
        self.ratings: dict[str, QSpinBox] = {}
        self.player.missed.connect(lambda typed: self.refused.emit(f"Nobody called '{typed[:80]}' is here."))
        self._preference_grid = holder(column())
        self._player_part = column(self.player, self._preference_grid)
        self.category = combo_box("Category to change")
        self.category.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.category.currentIndexChanged.connect(self._show_values)
        self.limits = {
            "min_players": spin_box("Min players", 1, LARGEST),
            "max_players": spin_box("Max players", 1, LARGEST),
            "rating_gap": spin_box("Rating gap", NO_GAP, LARGEST, lowest_means="any"),
            "min_level": spin_box("From level", 0, LARGEST),
        }
        for name, box in self.limits.items():
            box.valueChanged.connect(partial(self._set_limit, name))
        self.rules = SettingsForm(JugglerRules, compact=True)
        self.rules.edited.connect(lambda name, value: self._edit(lambda old: with_rules(old, {name: value})))
        limits = form(("Category", self.category), *((b.accessibleName(), b) for b in self.limits.values()))
        panels = (
            panel(label("A player", "heading"), self._player_part),
            panel(label("A category", "heading"), limits),
        )
        self.setLayout(column(*panels, self.rules, spacing=12))

    def open(self, lobby: Lobby, player: str | None) -> None:
        self.lobby = lobby
        names = sorted((each.name for each in lobby.players), key=str.casefold)
        self.player.offer(names)
        self.player.show_player(player if player in names else next(iter(names), None))
        set_choices(self.category, [(category.key, category.title) for category in lobby.categories])
        self._build_preference_grid()
        self._show_values()

    def _build_preference_grid(self) -> None:
        grid, self.preferences, self.ratings = QGridLayout(), {}, {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        # The first heading is wider than its boxes, so it borrows room from the titles' column.
        grid.addWidget(label("PREFERENCE", "caption"), 0, 0, 1, 2, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(label("RATING", "caption"), 0, 2)
        for line, category in enumerate(self.lobby.categories, 1):
            key = category.key
            preference = self.preferences[key] = combo_box(f"Preference for {category.title}", PREFERENCES)
            rating = self.ratings[key] = spin_box(f"Rating in {category.title}", -LARGEST, LARGEST)
            rating.setSingleStep(25)
            rating.setFixedWidth(78)
            preference.currentIndexChanged.connect(partial(self._set_preference, key))
            rating.valueChanged.connect(partial(self._set_rating, key))
            for place, widget in enumerate((ElidedLabel(category.title), preference, rating)):
                grid.addWidget(widget, line, place)
        old, self._preference_grid = self._preference_grid, holder(grid)
        self._player_part.replaceWidget(old, self._preference_grid)
        old.hide()
        old.deleteLater()
        before: QWidget = self.player
        for key in self.preferences:
            QWidget.setTabOrder(before, self.preferences[key])
            QWidget.setTabOrder(self.preferences[key], before := self.ratings[key])

    def _show_values(self) -> None:
        self.rules.show_values(self.lobby.rules)
        self._preference_grid.setEnabled(self.player.player is not None)
        if name := self.player.player:
            player = player_named(self.lobby, name)
            for key, preference in self.preferences.items():
                set_choices(preference, PREFERENCES, player.preference(key).value)
                _show(self.ratings[key], rating_or_none(player, key) or 0)
        for category in self.lobby.categories:
            if category.key == self.category.currentData():
                for field, box in self.limits.items():
                    _show(box, NO_GAP if (value := getattr(category, field)) is None else value)

    def _set_preference(self, key: str, place: int) -> None:
        self._edit(
            lambda old: with_preference(old, self.player.player or "", key, Preference(PREFERENCES[place][0]))
        )

    def _set_rating(self, key: str, rating: int) -> None:
        self._edit(lambda old: with_rating(old, self.player.player or "", rating, key))

    def _set_limit(self, field: str, value: int) -> None:
        change = {field: None if value == NO_GAP else value}
        self._edit(lambda old: with_category(old, self.category.currentData(), **change))

    def _edit(self, change: Callable[[Lobby], Lobby]) -> None:
        previous = self.lobby
        try:
            self.lobby = change(self.lobby)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            self._show_values()
        else:
            self.edited.emit(previous)


def _show(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)
