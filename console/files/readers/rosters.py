"""Rosters: who signed up, and what they said they like."""

from collections import Counter
from contextlib import suppress
from itertools import islice

from console.files.tables import headers
from console.files.tables.grid import Row
from console.files.tables.roles import Role, column_with, columns_with, grouped
from console.files.tables.sample import Sample
from console.files.tables.table import TitledTable
from console.files.text import storable
from console.files.values import cells
from console.files.values.collector import Collector
from console.files.values.game_lists import GameLists
from console.files.values.records import AmbiguousDates, BadRow, OldRating, RosterEntry, quoted
from console.files.values.spellings import without_email
from console.files.values.vocabulary import LAST_NAME, plain
from console.lobby import Preference
from console.names import MAX_LENGTH, name_key
from console.words import listing

# Where lists contradict each other the later one here wins: never is absolute.
_PRECEDENCE = (Preference.OK, Preference.LIKE, Preference.BEST, Preference.NEVER)
_BEYOND_YES_AND_NO = {Preference.OK, Preference.BEST}
_SAMPLED = 200  # rows
_OUT_OF_FIVE = {
    1: Preference.NEVER,
    2: Preference.OK,
    3: Preference.OK,
    4: Preference.LIKE,
    5: Preference.BEST,
}


class RosterRows:
    def __init__(self, table: TitledTable, collector: Collector) -> None:
        self._table, self._collector = table, collector
        self._words = cells.CategoryWords(collector.options.categories)
        self._at = {role: column_with(table.roles, role) for role in Role}
        self._names = columns_with(table.roles, Role.PLAYER)
        self._lists = grouped(table.roles, Role.LIKED)
        self._grid = {key: columns[0] for key, columns in grouped(table.roles, Role.PREFERENCE).items()}
        self._real_names = columns_with(table.roles, Role.REAL_NAME)
        self._real_names.sort(key=lambda c: bool(table.header) and plain(table.header[c]) in LAST_NAME)
        self._attributes = grouped(table.roles, Role.ATTRIBUTE)
        asked, categories = self._lists.get("like", []), collector.options.categories
        self._games = GameLists(
            categories,
            (row[column] for _, row in table.rows() for column in asked),
            (game for game in self._grid if all(category.key != game for category in categories)),
        )
        self._boxes = {key for key, column in self._grid.items() if self._is_tick_box(column)}
        # A form that also asks what people never want leaves the games between the two lists unstated.
        self._unticked_is_never = bool(asked or self._boxes) and "never" not in self._lists
        collector.is_form = bool(asked or self._boxes)
        figures = {cells.number(row[column]) for _, row in table.rows() for column in self._grid.values()}
        self._out_of_five = bool(figures & {4, 5}) and figures <= {None, *_OUT_OF_FIVE}
        self._unreadable_figures = not self._out_of_five and not figures <= {None, 0, 1, 2, 3}
        self._ticks = figures <= {None, 0, 1}
        ids = [
            int(found)
            for _, row in table.rows()
            if (found := cells.discord_id(row[self._at[Role.DISCORD_ID]]))
        ]
        # A spreadsheet keeps 15 digits of a number, and what is left of an id is somebody else's.
        self._ids_are_rounded = len(ids) > 1 and all(float(f"{each:.14e}") == float(each) for each in ids)

    def read(self) -> None:
        if self._out_of_five:
            self._collector.remarks.append("Marks out of 5 were read as 1 never, 2 and 3 ok, 4 like, 5 best.")
        if self._ids_are_rounded:
            self._collector.remarks.append(
                "The Discord ids are left out, since a spreadsheet has rounded them. "
                "Format their column as text, and paste them again."
            )
        self._note_unknown_games()
        for line, row in self._in_order_sent([*self._table.body(self._collector)]):
            for column in [column for column in self._names if row[column]] or self._names[:1]:
                try:
                    self._collector.add_entry(self._entry(line, row, column))
                except BadRow as cause:
                    self._collector.skip(line, cause)
        self._note_games()

    def _is_tick_box(self, column: int) -> bool:
        """One of the columns that some forms make of a question, each either ticked or blank."""
        title = self._table.header[column] if self._table.header else ""
        ticks = {cell for _, cell in self._table.column(column)} - {"", headers.subject(title)}
        return headers.asks_for_games(title) and all(map(cells.is_yes, ticks))

    def _note_games(self) -> None:
        collector, entries = self._collector, self._collector.roster.values()
        wanted = Counter(key for e in entries for key, p in e.preferences.items() if p != Preference.NEVER)
        if collector.is_form or self._games.new:
            for game in [*(game for game, _ in wanted.most_common()), *self._games.new]:
                collector.games[game] = game in self._games.new
        if left_out := self._games.left_out:
            answers = listing([*map(quoted, left_out)], 5)
            collector.remarks.append(f"Not taken for games, as too long or named only once: {answers}.")
        if self._unticked_is_never:
            collector.remarks.append("A game that somebody did not tick is never for them.")
            if idle := [e.name for e in entries if {*e.preferences.values()} == {Preference.NEVER}]:
                collector.remarks.append(f"{listing(idle, 5)} ticked no game, and will get no seat.")

    def _note_unknown_games(self) -> None:
        """Yes and no alone could answer anything, so they count only under a title such as 'Play? [Go]'."""
        table, games = self._table, self._collector.unknown_games
        first = [row for _, row in islice(table.rows(), _SAMPLED)]
        for column, (title, role) in enumerate(zip(table.header, table.roles, strict=False)):
            game, sample = headers.subject(title), Sample(row[column] for row in first)
            if role != Role.IGNORE or not game or headers.is_personal(title) or self._words.key(game):
                continue
            graded = game != title or {*map(cells.preference, sample.filled)} & _BEYOND_YES_AND_NO
            in_words = sample.kind != "number"
            if graded and in_words and sample.mostly(lambda cell: cells.preference(cell) is not None):
                games[column] = game
        if games:
            self._collector.remarks.append(
                f"The preferences for {listing([*map(quoted, games.values())])} are left out, "
                f"until {'each is' if len(games) > 1 else 'it is'} a category."
            )

    def _in_order_sent(self, rows: list[Row]) -> list[Row]:
        """The last form that somebody sent counts, even if the sheet was sorted afterwards."""
        sent = Counter(name_key(row[self._names[0]]) for _, row in rows)
        again = [row for row in rows if sent[name_key(row[1][self._names[0]])] > 1]
        lines = {line for line, _ in again}
        dates = self._table.dates(self._collector)
        with suppress(BadRow, AmbiguousDates):  # then the order of the rows is all there is to go by
            again = sorted(again, key=lambda row: dates.read(row[1][self._at[Role.DATE]]) or 0)
        ordered = iter(again)
        return [next(ordered) if row[0] in lines else row for row in rows]

    def _entry(self, line: int, row: list[str], column: int) -> RosterEntry:
        real_name = " ".join(without_email(row[part]) for part in self._real_names).strip()
        name = f"{row[column]} {row[self._at[Role.LAST_NAME]]}".strip()
        name = name or row[self._at[Role.SPARE_NAME]] or real_name
        if name and not self._table.is_export and not (name := without_email(name)):
            raise BadRow("an e-mail address stands in place of a name")
        return RosterEntry(
            self._collector.spell(name),
            self._level(line, row[self._at[Role.LEVEL]]),
            self._preferences(line, row),
            cells.is_yes(row[self._at[Role.CHECKED_IN]]),
            line,
            _short_text(real_name),
            _short_text(row[self._at[Role.SEAT]]),
            self._old_rating(line, row),
            {name: row[at[0]] for name, at in self._attributes.items() if row[at[0]]},
            self._discord_id(line, row[self._at[Role.DISCORD_ID]]),
        )

    def _discord_id(self, line: int, cell: str) -> str:
        if self._ids_are_rounded or cells.is_pending(cell):
            return ""
        if not (found := cells.discord_id(cell)):
            self._left_out(line, "the Discord id is not a number of 17 to 19 digits")
        return found

    def _old_rating(self, line: int, row: list[str]) -> OldRating | None:
        texts = [row[self._at[role]].rstrip("?*") for role in (Role.RATING, Role.MU, Role.SIGMA)]
        # Skills have decimals, so 25.123 is not twenty-five thousand as a rating of 1.523 would be 1523.
        old = OldRating(cells.number(texts[0]), *map(cells.decimal, texts[1:]))
        if old.mu is not None or old.rating:  # a rating of 0 is how most lists say unrated
            return old
        if old.rating is None and not cells.is_pending(text := texts[0] or texts[1]):
            self._left_out(line, f"the rating {quoted(text)} is not a number")
        return None

    def _level(self, line: int, cell: str) -> int | None:
        try:
            return cells.level(cell) if cell else None
        except BadRow as cause:
            self._left_out(line, cause)
            return None

    def _preferences(self, line: int, row: list[str]) -> dict[str, Preference]:
        stated = dict.fromkeys(self._games.keys, Preference.NEVER) if self._unticked_is_never else {}
        for preference in _PRECEDENCE:
            for column in self._lists.get(preference.word, ()):
                stated.update(dict.fromkeys(self._games.named(row[column]), preference))
        for key, column in self._grid.items():
            if key in self._boxes:
                stated[key] = Preference.LIKE if row[column] else Preference.NEVER
            elif (answer := self._preference(row[column])) is not None:
                stated[key] = answer
            elif not cells.is_pending(row[column]):
                self._left_out(line, f"{quoted(row[column])} is not never, ok, like or best")
        return stated

    def _preference(self, cell: str) -> Preference | None:
        figure = cells.number(cell)
        if figure is None:
            return cells.preference(cell)
        if self._out_of_five:
            return _OUT_OF_FIVE[int(figure)]
        if self._ticks:
            return Preference.LIKE if figure else Preference.NEVER
        return None if self._unreadable_figures else cells.preference(cell)

    def _left_out(self, line: int, cause: object) -> None:
        self._collector.remarks.append(f"On {self._collector.unit} {line}, {cause}; it was left unstated.")


def _short_text(cell: str) -> str:
    return storable(" ".join(cell.split())[:MAX_LENGTH])
