"""Setting a tournament up, and changing it."""

import math
from dataclasses import replace

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QComboBox, QDateTimeEdit, QLineEdit, QWidget

from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import hosting
from console.desk.tournaments.state import Setup
from console.desk.tournaments.view import Phase, TournamentView
from console.errors import Refusal
from console.lobby import Shape
from console.lobby.series import MAX_BEST_OF
from console.tournament import play
from console.tournament.groups import MAX_GROUPS
from console.tournament.model import Format, Plan
from console.ui.category_box import set_categories
from console.ui.kit.dialogs import FormDialog, form, size_to
from console.ui.kit.widgets import (
    Part,
    calm,
    check_box,
    column,
    combo_box,
    label,
    row,
    scrolling,
    set_choices,
    spin_box,
)
from console.ui.session import Session
from console.ui.tournaments.entry_dialogs import EntryBox
from console.words import count

QUARTER_HOUR = 900
_LENGTHS = [(n, "One game" if n == 1 else f"Best of {n}") for n in range(1, MAX_BEST_OF + 1, 2)]
_FORMATS = {
    Format.SINGLE: "Lose once and you are out.",
    Format.DOUBLE: "Lose twice and you are out.",
    Format.ROUND_ROBIN: "Everybody plays everybody in their group.",
    Format.SWISS: "Nobody is out. Each round pairs those with like scores.",
    Format.HEATS: "Several play at once, as in a race.",
}
_KINDS = [("players", "Players"), ("teams", "Fixed teams"), ("drawn", "Teams drawn evenly")]
_STARTS = [("host", "When I press Begin"), ("now", "Now"), ("time", "At a set time")]


class RoundLengths(QWidget):
    """A choice for each round. It is remembered while the rounds come and go with the entrants."""

    def __init__(self, chosen: dict[str, int]) -> None:
        super().__init__()
        self.chosen = chosen
        self.boxes: dict[str, QComboBox] = {}
        self._form = form()
        self._form.setVerticalSpacing(4)
        self.setLayout(column(self._form, None, margins=(0, 0, 6, 0)))

    def show_rounds(self, titles: tuple[str, ...], usual: int) -> None:
        if titles != tuple(self.boxes):
            while self._form.rowCount():
                self._form.removeRow(0)
            self.boxes = {title: combo_box(f"Length of {title}") for title in titles}
            for title, box in self.boxes.items():
                self._form.addRow(label(title, "muted"), box)
                box.currentIndexChanged.connect(lambda *, title=title: self._choose(title))
        self._usual = usual
        for title, box in self.boxes.items():
            set_choices(box, _LENGTHS, self.chosen.get(title, usual))

    def _choose(self, title: str) -> None:
        self.chosen[title] = self.boxes[title].currentData()
        if self.chosen[title] == self._usual:
            del self.chosen[title]


class SetupDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, old: TournamentView | None = None) -> None:
        title = f"Change {old.setup.name}" if old else "New tournament"
        super().__init__(parent, title, "Change" if old else "Create")
        self._session, self._old = session, old
        self._begun = old is not None and old.phase is not Phase.ENTRIES
        self._games = {each.id: each for each in session.floor.categories if each.shape is not Shape.COOP}
        setup = old.setup if old else Setup("", 0, Plan(Format.SINGLE))
        self._make_format_fields(setup)
        self._make_floor_fields(setup)
        self._lay_out()
        if old is None:
            self._suit_the_game()
        self.game.currentIndexChanged.connect(self._suit_the_game)
        for box in (self.format, self.best_of, self.playoff, self.kind, self.start):
            box.currentIndexChanged.connect(self._follow)
        for number in (self.rounds, self.groups, self.advance, self.heat_size, self.team_size):
            number.valueChanged.connect(self._follow)
        self.third_place.toggled.connect(self._follow)
        self.kind.currentIndexChanged.connect(lambda: self.box.take_teams(self.kind.currentData() == "teams"))
        self.box.changed.connect(self._follow)
        self._follow()
        self.name.setFocus()

    def _make_format_fields(self, setup: Setup) -> None:
        plan = setup.plan
        self.name = QLineEdit(setup.name)
        self.game = combo_box("Game")
        set_categories(self.game, list(self._games.values()), setup.category)
        self.format = combo_box("Format", [(each.value, each.caption) for each in Format], plan.format.value)
        self.meaning = label(role="hint", wrap=True)
        self.third_place = check_box("A match for third place", plan.third_place)
        self.rounds = spin_box("Rounds", 0, play.MAX_ROUNDS, plan.rounds, "The usual number")
        self.groups = spin_box("Groups", 1, MAX_GROUPS, plan.groups)
        self.heat_size = spin_box("Most in a heat", 2, play.MAX_ENTRANTS, plan.heat_size)
        self.advance = spin_box("Go on from each", 0, play.MAX_ENTRANTS, plan.advance, "None: points decide")
        brackets = [(each.value, each.caption) for each in (Format.SINGLE, Format.DOUBLE)]
        self.playoff = combo_box("They go on to", brackets, plan.playoff.value)
        self.best_of = combo_box("Each match", _LENGTHS, plan.best_of)
        self.lengths = RoundLengths(dict(plan.best_of_rounds))
        self.extent = label(role="hint", wrap=True)

    def _make_floor_fields(self, setup: Setup) -> None:
        self.kind = combo_box("Who plays", _KINDS, "drawn" if setup.team_size > 1 else "players")
        self.team_size = spin_box("Players in a team", 2, 64, setup.team_size)
        self.box = EntryBox(self._session, lambda: self._games[self.game.currentData()])
        self.seeding = combo_box("Seeds", [(True, "By rating"), (False, "In this order")])
        self.open_entry = check_box("Players may enter from their phones", setup.open_entry)
        self.start = combo_box("Starts", _STARTS, "host" if setup.starts_at is None else "time")
        soon = (math.ceil(self._session.now() / QUARTER_HOUR) + 1) * QUARTER_HOUR
        self.time = calm(QDateTimeEdit(QDateTime.fromSecsSinceEpoch(int(setup.starts_at or soon))))
        self.time.setDisplayFormat("HH:mm 'on' d MMM yyyy")
        self.battles = spin_box("Battles at once", 0, 999, setup.battles or 0, "All of this game's")
        self.rest = spin_box(
            "Rest between matches", 0, hosting.MAX_REST_MINUTES, round(setup.rest / 60), "None"
        )
        self.rest.setSuffix(" min")

    def _lay_out(self) -> None:
        self._form = form(
            *(("Name", self.name), ("Game", self.game), ("Format", self.format), ("", self.meaning)),
            *(("Groups", self.groups), ("Most in a heat", self.heat_size)),
            *(("Go on from each", self.advance), ("They go on to", self.playoff), ("Rounds", self.rounds)),
            ("", self.third_place),
            *(("Starts", self.start), ("Time", self.time), ("Battles at once", self.battles)),
            ("Rest between matches", self.rest),
        )
        self._who = form(("Who plays", self.kind), ("Players in a team", self.team_size))
        self._seeds = form(("Seeds", self.seeding))
        entrants = column(self._who, (self.box, 1), self._seeds, self.open_entry)
        rounds = scrolling(column(self.lengths))
        rounds.setMinimumWidth(230)
        lengths = column(form(("Each match", self.best_of)), (rounds, 1), self.extent)
        plan = column(self._form, None, margins=(0, 0, 6, 0))
        fields = scrolling(plan)
        fields.setMinimumWidth(370)
        columns: list[Part] = [(fields, 38), (entrants, 31), (lengths, 31)]
        if self._old:
            entrants.removeWidget(self.box)
            self.box.setParent(self)
            self.box.hide()
            self._seeds.setRowVisible(self.seeding, False)
            plan.insertLayout(1, entrants)
            del columns[1]
        self.build((row(*columns, spacing=20), 1))
        fixed = (self.game, self.format, self.third_place, self.groups, self.heat_size, self.advance)
        for field in (
            *fixed,
            self.playoff,
            self.kind,
            self.team_size,
            self.start,
            self.time,
            self.open_entry,
        ):
            field.setEnabled(not self._begun)
        size_to(self, 740 if self._old else 1020, 560)

    @property
    def _category(self) -> CategoryInfo:
        if not self._games:
            raise Refusal("A tournament needs a game with opponents. Add one under Rules > Categories.")
        return self._games[self.game.currentData()]

    def _suit_the_game(self) -> None:
        if not self._games:
            return
        game = self._category
        is_race = game.shape is Shape.FREE_FOR_ALL
        side = 1 if is_race else game.min_players // 2
        self.name.setPlaceholderText(f"{game.title} cup")
        self.heat_size.setValue(hosting.usual_heat_size(game))
        self.team_size.setValue(side)
        self.best_of.setCurrentIndex(self.best_of.findData(game.best_of))
        if is_race != (self.format.currentData() == Format.HEATS):
            self.format.setCurrentIndex(
                self.format.findData((Format.HEATS if is_race else Format.SINGLE).value)
            )
        if self.kind.currentData() != "teams":
            self.kind.setCurrentIndex(self.kind.findData("drawn" if side > 1 else "players"))

    def _follow(self) -> None:
        plan = self._plan()
        is_groups, is_heats = plan.format is Format.ROUND_ROBIN, plan.format is Format.HEATS
        feeds_bracket = is_groups and plan.advance > 0
        for field, applies in (
            (self.third_place, (plan.playoff if feeds_bracket else plan.format) is Format.SINGLE),
            (self.groups, is_groups),
            (self.heat_size, is_heats),
            (self.advance, is_groups or is_heats),
            (self.playoff, feeds_bracket),
            (self.rounds, plan.is_paired_by_round),
            (self.time, self.start.currentData() == "time"),
        ):
            self._form.setRowVisible(field, applies)
        self._who.setRowVisible(self.team_size, self.kind.currentData() == "drawn")
        self.meaning.setText(_FORMATS[plan.format])
        sides = self._sides()
        try:
            titles = play.round_titles(plan, sides)
        except Refusal as refusal:
            self.extent.setText(str(refusal))
        else:
            self.lengths.show_rounds(titles, plan.best_of)
            entered = count(sides, "entrant" if self.kind.currentData() == "players" else "team")
            too_few = play.shortfall(plan, sides)
            self.extent.setText(
                "The rounds will depend on how many enter." if too_few else f"The rounds for {entered}."
            )

    def _sides(self) -> int:
        entered = self._old.entrants.values() if self._old else self.box.entries()
        alone = sum(len(each.players) == 1 for each in entered)
        return len(entered) - alone + alone // self._team_size()

    def _team_size(self) -> int:
        return self.team_size.value() if self.kind.currentData() == "drawn" else 1

    def _plan(self) -> Plan:
        lengths = tuple(self.lengths.chosen.items())
        format = Format(self.format.currentData())
        plan = Plan(
            format,
            third_place=self.third_place.isChecked(),
            groups=self.groups.value() if format is Format.ROUND_ROBIN else 1,
            advance=self.advance.value() if format in (Format.ROUND_ROBIN, Format.HEATS) else 0,
            playoff=Format(self.playoff.currentData()),
            heat_size=self.heat_size.value(),
        )
        plan = self._old.setup.plan if self._old and self._begun else plan
        return replace(
            plan, best_of=self.best_of.currentData(), best_of_rounds=lengths, rounds=self.rounds.value()
        )

    def _starts_at(self) -> float | None:
        before = self._old.setup.starts_at if self._old else None
        if self.start.currentData() != "time":
            return None
        moment = self.time.dateTime().toSecsSinceEpoch()
        if before is not None and moment == int(before):
            return before
        if moment <= self._session.now():
            raise Refusal(f"{self.time.text()} has passed. Choose a later time, or start now.")
        return moment

    def submit(self) -> None:
        plan, at_once = self._plan(), self.start.currentData() == "now"
        own = tuple(each for each in plan.best_of_rounds if self._old or each[0] in self.lengths.boxes)
        setup = Setup(
            self.name.text().strip() or self.name.placeholderText(),
            self._category.id,
            replace(plan, best_of_rounds=own),
            self._team_size(),
            self.battles.value() or None,
            60 * self.rest.value(),
            self.open_entry.isChecked(),
            self._starts_at(),
        )
        if self._old:
            self._session.attempt(hosting.change, self._old.id, setup, at_once)
        else:
            self._session.attempt(
                hosting.create, setup, self.box.entries(), at_once, self.seeding.currentData()
            )
