"""Naming a category's tiers, with how many players each would hold."""

from collections import Counter
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.ladder import tiers as tier_setup
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.rating.tiers import COLOURS, MAX_NAME, MAX_RATING, MAX_TIERS, USUAL, Basis, Tier, Tiers
from console.ui.kit.dialogs import FormDialog, form, size_to
from console.ui.kit.widgets import (
    ActionButton,
    column,
    combo_box,
    dot,
    icon_button,
    label,
    make_action,
    named,
    row,
    scrolling,
    spin_box,
)
from console.ui.session import Session
from console.words import count

_BASES = [(Basis.SHARE.value, "Share of the board"), (Basis.RATING.value, "Rating")]
_ADVICE = "Tiers show on boards, profiles, phones and the published site. They move no rating."


class TierLine(QWidget):
    changed = Signal()
    removed = Signal(object)

    def __init__(self, tier: Tier, basis: Basis) -> None:
        super().__init__()
        self.name = named(
            QLineEdit(tier.name, maxLength=MAX_NAME, placeholderText="Name"), "Name of the tier"
        )
        self.colour = combo_box("Colour")
        choices = COLOURS if tier.colour in COLOURS.values() else COLOURS | {tier.colour: tier.colour}
        for title, colour in choices.items():
            self.colour.addItem(dot(colour), title, colour)
        self.colour.setCurrentIndex(self.colour.findData(tier.colour))
        self.limit = spin_box("Limit", 0, 0)
        self.limit.setFixedWidth(150)
        self.players = label(role="muted")
        self.players.setFixedWidth(96)
        self.players.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.remove = make_action(self, "Remove this tier", lambda: self.removed.emit(self), "close")
        cross = icon_button(self.remove)
        self.controls = (self.name, self.colour, self.limit, cross)
        self.setLayout(row((self.name, 1), self.colour, self.limit, self.players, cross))
        self.set_limit(tier.limit, basis)
        self.name.textChanged.connect(self.changed)
        self.limit.valueChanged.connect(self.changed)

    @property
    def tier(self) -> Tier:
        limit = None if self.limit.value() == self.limit.minimum() else self.limit.value()
        return Tier(self.name.text(), self.colour.currentData(), limit)

    def set_limit(self, limit: int | None, basis: Basis) -> None:
        """The box's lowest value stands for everybody else."""
        by_share = basis is Basis.SHARE
        with QSignalBlocker(self.limit):
            self.limit.setRange(*((0, 99) if by_share else (-MAX_RATING - 1, MAX_RATING)))
            self.limit.setSpecialValueText("everybody else")
            self.limit.setPrefix("top " if by_share else "from ")
            self.limit.setSuffix("%" if by_share else "")
            self.limit.setValue(self.limit.minimum() if limit is None else limit)


class TiersDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, category: CategoryInfo) -> None:
        super().__init__(parent, f"Tiers of {category.title}", "Save")
        self._session, self._category = session, category
        self._ratings = tier_setup.board_ratings(session.desk, category)
        present = category.tiers or USUAL
        self.lines: list[TierLine] = []
        self.basis = combo_box("Divide by", _BASES, present.basis.value)
        self.scope = combo_box(
            "Applies to", [("one", f"Only {category.title}"), ("all", "Every rated category")]
        )
        self.add = make_action(self, "Add a tier", self._add, "plus")
        self.clear = make_action(self, "Remove all", self._clear, "delete-outline")
        self.rest = label(role="hint", wrap=True)
        self._list = column(spacing=6)
        self.build(
            label(_ADVICE, "muted", wrap=True),
            form(("Divide by", self.basis), ("Applies to", self.scope)),
            (scrolling(column(self._list, None)), 1),
            self.rest,
            extra=[ActionButton(self.add), ActionButton(self.clear)],
        )
        for tier in present.bands:
            self._insert(len(self.lines), tier)
        self.basis.currentIndexChanged.connect(self._convert)
        size_to(self, 640, 490)
        self._count()

    def submit(self) -> None:
        within = [self._category.id]
        if self.scope.currentData() == "all":
            within = [each.id for each in categories.listed(self._session.desk) if each.rating.rated]
        self._session.attempt(tier_setup.change, within, self._tiers())

    def _tiers(self) -> Tiers:
        return Tiers(Basis(self.basis.currentData()), tuple(line.tier for line in self.lines))

    def _insert(self, place: int, tier: Tier) -> TierLine:
        line = TierLine(tier, Basis(self.basis.currentData()))
        line.changed.connect(self._count)
        line.removed.connect(self._remove)
        self.lines.insert(place, line)
        self._list.insertWidget(place, line)
        controls = [part for each in self.lines for part in each.controls]
        for before, after in pairwise([self.scope, *controls]):
            self.setTabOrder(before, after)
        return line

    def _add(self) -> None:
        """At the bottom, but above one that takes everybody else."""
        limits = [line.tier.limit for line in self.lines if line.tier.limit is not None]
        if Basis(self.basis.currentData()) is Basis.SHARE:
            limit = (max(limits, default=0) + 100) // 2
        else:
            limit = min(limits) - 50 if limits else self._category.newcomer_rating
        taken = {line.tier.colour for line in self.lines}
        colour = next(colour for colour in COLOURS.values() if colour not in taken)
        self._insert(len(limits), Tier("", colour, limit)).name.setFocus()
        self._count()

    def _remove(self, line: TierLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._count()

    def _clear(self) -> None:
        for line in list(self.lines):
            self._remove(line)

    def _convert(self) -> None:
        """To limits that divide today's board much as the others did."""
        basis = Basis(self.basis.currentData())
        convert = tier_setup.share_at if basis is Basis.SHARE else tier_setup.rating_at
        for line in self.lines:
            limit = line.tier.limit
            line.set_limit(None if limit is None else convert(self._category, self._ratings, limit), basis)
        self._count()

    def _count(self) -> None:
        self.add.setEnabled(len(self.lines) < MAX_TIERS)
        self.clear.setEnabled(bool(self.lines))
        try:
            tiers = self._tiers()
        except Refusal as refusal:
            self.rest.setText(str(refusal))
            for line in self.lines:
                line.players.clear()
            return
        tier_of = tiers.by_rating(self._ratings)
        held = Counter(tier_of[rating] for rating in self._ratings)
        for line in self.lines:
            line.players.setText(count(held[line.tier], "player"))
        if not tiers:
            self.rest.setText("The boards will show no tiers.")
        elif held[None]:
            self.rest.setText(f"That leaves {count(held[None], 'player')} without a tier.")
        else:
            self.rest.setText(f"The counts are of today's {self._category.title} board.")
