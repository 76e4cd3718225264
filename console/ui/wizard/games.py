"""The first step: what is played, and how."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from console.desk.setup.categories import key_for
from console.desk.transfer.setting_up import demand
from console.errors import Refusal, refusing_at
from console.files.values.records import Reading
from console.lobby import Category, Shape, game_words
from console.lobby.game_words import GameSize
from console.names import name_key, tidy
from console.ui.kit.widgets import check_box, column, icon_button, label, make_action, named, row
from console.ui.rules.size_box import SizeBox
from console.ui.wizard.lines import Lines

SIZE_WIDTH, DRAWS_WIDTH, NOTE_WIDTH = 230, 70, 170


class GameLine(QWidget):
    removed = Signal()

    def __init__(self, given: Category | None) -> None:
        super().__init__()
        self.given = given
        self.answer: str | None = None  # what the sheet's preferences call it
        self.crowd = 0.0  # how many of the sheet's people would be playing it at any one time
        self._ticked: int | None = None
        self._is_guess = False
        self.name = named(
            QLineEdit(given.title if given else "", placeholderText="Such as Counter-Strike 2"), "Game"
        )
        self.played_as = SizeBox(GameSize.of(given) if given else None)
        self.draws = named(check_box("", not given or given.draws), "Draws are possible")
        self.note = label(role="muted")
        remove = make_action(self, "Remove this game", self.removed.emit, "close")
        for part, width in ((self.played_as, SIZE_WIDTH), (self.draws, DRAWS_WIDTH), (self.note, NOTE_WIDTH)):
            part.setFixedWidth(width)
        self.setLayout(row((self.name, 1), self.played_as, self.draws, self.note, icon_button(remove)))
        self.played_as.editTextChanged.connect(self._follow_size)
        self._follow_size()

    @property
    def title(self) -> str:
        return tidy(self.name.text())

    @property
    def is_untouched(self) -> bool:
        return not self.title or (self.given is not None and self.given.title == self.title)

    def category(self) -> Category:
        with refusing_at(self.title):
            size = self.played_as.game_size()
        game = self.given or Category("", "", 0, 0)
        if not self.given or size.words != GameSize.of(game).words:
            game = replace(
                game,
                shape=size.shape,
                min_players=size.fewest,
                max_players=size.most,
                equal_teams=size.equal_teams,
                short_players=None,
                rule_set=None,
            )
        key = game.key if game.title == self.title else key_for(self.title)
        return replace(game, key=key, title=self.title, draws=self.draws.isChecked())

    def guess_size(self) -> None:
        size = game_words.guessed(self.title)
        self.played_as.setEditText((size or game_words.UNKNOWN).words)
        self._is_guess = size is None

    def show_demand(self, answer: str | None, ticked: int | None, crowd: float) -> None:
        self.answer, self._ticked, self.crowd = answer, ticked, crowd
        self._write_note()

    def _follow_size(self) -> None:
        size = self.played_as.size_if_clear()
        self.draws.setEnabled(size is None or size.shape is Shape.TWO_TEAMS)
        self._is_guess = False
        self._write_note()

    def _write_note(self) -> None:
        ticked = "" if self._ticked is None else f"{self._ticked or 'Nobody'} ticked it"
        self.note.setText(f"{ticked}; check the size" if self._is_guess else ticked)


class GamesStep(QWidget):
    question = "What do you play?"
    advice = "Say how in your own words: 5 v 5, 2 v 2 or 3 v 3, 4 in a race, 2 to 4 together."

    def __init__(self, games: Sequence[Category]) -> None:
        super().__init__()
        self.lines = Lines[GameLine](
            ("Game", 0), ("Played as", SIZE_WIDTH), ("Draws", DRAWS_WIDTH), ("", NOTE_WIDTH + 43)
        )
        add = QPushButton("Add a game", autoDefault=False)
        add.clicked.connect(lambda: self._add(None).name.setFocus())
        self.setLayout(column(self.lines, row(add, None), None))
        for game in games:
            self._add(game)
        if not games:
            self._add(None)

    def named_lines(self) -> list[GameLine]:
        return [line for line in self.lines.all if line.title]

    def games(self) -> dict[GameLine, Category]:
        games: dict[GameLine, Category] = {}
        for line in self.named_lines():
            game = line.category()
            if any(name_key(other.title) == name_key(game.title) for other in games.values()):
                raise Refusal(f"{game.title} is in the list twice.")
            while any(other.key == game.key for other in games.values()):
                game = replace(game, key=f"{game.key}-2")
            games[line] = game
        if not games:
            raise Refusal("Name at least one game.")
        return games

    def take_sheet(self, sheet: Reading, asked: dict[str, GameLine]) -> None:
        """A form's games take the place of those in the list that nobody ticked and the host did not type."""
        wanting, crowds = demand(sheet)
        lines = {answer: line for answer, line in asked.items() if line in self.lines.all}
        for title in sheet.new_games:
            lines[title] = self._add(None)
            lines[title].name.setText(title)
            lines[title].guess_size()
        for answer, line in lines.items():
            line.show_demand(
                answer, wanting[answer] if sheet.games or sheet.new_games else None, crowds.get(answer, 0)
            )
        for line in [*self.lines.all] if sheet.games or sheet.new_games else ():
            if line.is_untouched and not wanting[line.answer or ""]:
                self.lines.drop(line)

    def _add(self, game: Category | None) -> GameLine:
        line = self.lines.add(GameLine(game))
        line.removed.connect(lambda: self.lines.drop(line))
        return line
