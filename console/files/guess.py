"""Gives the columns of a table their roles, from their titles and their first cells."""

import re
from collections.abc import Sequence
from itertools import combinations

from console.files import cells, headers, vocabulary
from console.files.names import name_key
from console.files.roles import Role, columns_with, grouped, kind
from console.files.sample import Sample
from console.files.table import PREFERENCE_PREFIX, RESULTS_HEADER
from console.files.vocabulary import plain

_CLOCK = re.compile(r"([01]?\d|2[0-3])([:.h][0-5]\d|(?= ?[ap]m)).*", re.IGNORECASE)
_SURE_DATES = {"date", "datum", "fecha", "timestamp", "played_at", "datetime"}
_OUTCOMES = {Role.WINNER, Role.POINTS, Role.SCORE, Role.RESULT}
_ROSTER_ROLES = {Role.PLAYER, Role.SPARE_NAME, Role.LAST_NAME, Role.LEVEL, Role.CHECKED_IN, Role.DATE}


class Guess:
    """`roles` is the answer. `remarks` says what was assumed where the titles did not tell."""

    def __init__(self, header: Sequence[str], samples: Sequence[Sample], words: cells.CategoryWords) -> None:
        self._has_header = bool(header)
        self._titles = [*header, *[""] * (len(samples) - len(header))]
        self._samples = samples
        self._words = words
        self.roles = headers.roles_of(self._titles)
        self.remarks: list[str] = []
        if tuple(header[:5]) == RESULTS_HEADER:
            return
        self._find_preferences()
        if any(title.startswith(PREFERENCE_PREFIX) for title in header):
            return
        self._check_dates()
        self._check_details()
        self._pair_sides()
        self._choose_name()
        if not (self._as_match_rows() or self._as_player_rows() or self._as_own_scores()):
            self._as_roster()

    def _with(self, *kinds: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if kind(role) in kinds]

    def _free(self, *kinds: str) -> list[int]:
        """Columns without a role whose cells are of these kinds."""
        return [
            column
            for column in self._with(Role.IGNORE)
            if self._samples[column].kind in kinds and not headers.is_personal(self._titles[column])
        ]

    def _give(self, columns: Sequence[int], role: str) -> None:
        for column in columns:
            self.roles[column] = role

    def _check_dates(self) -> None:
        titled = self._with(Role.DATE)
        sure = [c for c in titled if _SURE_DATES & {self._titles[c], *headers.title_words(self._titles[c])}]
        dated = [c for c in titled + self._with(Role.TIME) if self._samples[c].kind == "date"]
        dated.sort(key=lambda c: bool({"created", "timestamp"} & {*headers.title_words(self._titles[c])}))
        counted = [c for c in titled + self._with(Role.TIME) if self._samples[c].mostly(_is_epoch)]
        date = (dated + sure + counted + self._free("date"))[:1]
        clocks = [c for c in self._with(Role.TIME) if all(map(_CLOCK.fullmatch, self._samples[c].filled))]
        self._give(self._with(Role.DATE, Role.TIME), Role.IGNORE)
        self._give(date, Role.DATE)
        if date and not self._samples[date[0]].mostly(lambda cell: ":" in cell):
            self._give([column for column in clocks if column not in date][:1], Role.TIME)

    def _check_details(self) -> None:
        for column in self._with(Role.LEVEL):
            if self._samples[column].kind not in ("number", "empty"):
                self.roles[column] = Role.IGNORE
        tallies = [c for c in self._with(Role.WINNER, Role.LOSER) if self._samples[c].kind == "number"]
        if self._with(Role.PLAYER, Role.TEAM) and self._with(Role.LOSER):  # a table of standings
            self._give(tallies, Role.IGNORE)
        if not self._with(Role.CATEGORY):
            named = [c for c in self._with(Role.IGNORE, Role.MATCH) if self._names_categories(c)]
            self._give(named[:1], Role.CATEGORY)

    def _names_categories(self, column: int) -> bool:
        return len(self._titles[column].split()) < 3 and self._samples[column].mostly(self._words.key)

    def _find_preferences(self) -> None:
        for column, (title, sample) in enumerate(zip(self._titles, self._samples, strict=True)):
            bracket = re.search(r"\[(.*)\]$", title)
            subject = bracket[1] if bracket else title.removeprefix(PREFERENCE_PREFIX)
            keys = [key] if (key := self._words.key(subject)) else self._words.within(subject)
            if len(keys) != 1:
                continue
            stated = sample.mostly(lambda cell: cells.liking(cell) is not None)
            free = self.roles[column] == Role.IGNORE or plain(title) == "teams"
            if subject != title and key:
                self.roles[column] = Role.PREFERENCE.of(key)
            elif free and (stated or (key and sample.kind == "number")):
                self.roles[column] = Role.PREFERENCE.of(keys[0])

    def _pair_sides(self) -> None:
        """'Player, Opponent' and 'Player, Score, Player, Score' name sides without numbering them."""
        for role in (Role.PLAYER, Role.TEAM):
            columns = self._with(role)
            if list(grouped(self.roles, Role.SIDE)) == ["2"]:
                self._give(columns[:1], Role.SIDE.of(1))
            elif len(columns) > 1 and len({plain(self._titles[c]) for c in columns}) == 1:
                for number, column in enumerate(columns, 1):
                    self.roles[column] = Role.SIDE.of(number)
        for column in self._with(Role.SIDE):
            if self._samples[column].kind in ("contact", "date"):
                self.roles[column] = Role.IGNORE
        for side, columns in grouped(self.roles, Role.SIDE).items():
            # 'Team 1' beside 'Team 1 players' is a label, and 'Home' beside 'Home team' a score.
            titles = {c: set(headers.title_words(self._titles[c])) for c in columns}
            people = [c for c in columns if titles[c] & (vocabulary.PLAYER | {"players", "members"})]
            figures = [c for c in columns if self._samples[c].kind == "number"]
            if 0 < len(figures) < len(columns) and len(columns) == 2 and not people:
                self._give(figures, Role.POINTS.of(side))
            elif people:
                self._give([column for column in columns if column not in people], Role.IGNORE)

    def _choose_name(self) -> None:
        columns = self._with(Role.PLAYER)
        self._give(columns, Role.IGNORE)
        usable = [c for c in columns if self._samples[c].kind != "contact"]
        usable.sort(key=lambda c: (not self._samples[c].filled, -headers.name_merit(self._titles[c])))
        self._give(usable[:1], Role.PLAYER)
        if usable and "" in self._samples[usable[0]].cells:
            self._give(usable[1:2], Role.SPARE_NAME)
        if not usable:
            self._give(self._with(Role.LAST_NAME)[:1], Role.PLAYER)
        elif plain(self._titles[usable[0]]) not in vocabulary.FIRST_NAME | {"nom", "name", "nombre"}:
            self._give(self._with(Role.LAST_NAME), Role.IGNORE)

    def _as_match_rows(self) -> bool:
        if self._with(Role.PLACE) and len(self._with(Role.PLACE, Role.WINNER)) > 1:
            self._give(self._with(Role.WINNER), Role.PLACE.of(1))
            return True
        if not self._with(Role.SIDE) and not (self._with(Role.WINNER) and self._with(Role.LOSER)):
            self._find_sides()
        if not self._with(Role.SIDE):
            if not (self._with(Role.WINNER) and self._with(Role.LOSER)):
                return False
            self._check_scores(["winner", "loser"])
            self._give(self._with(Role.PLAYER, Role.TEAM, Role.RANK), Role.IGNORE)
            return True
        self._check_scores(list(grouped(self.roles, Role.SIDE)))
        if not self._with(*_OUTCOMES, Role.LOSER):
            self._find_outcome()
        if self._with(*_OUTCOMES, Role.LOSER):
            self._give(self._with(Role.PLAYER, Role.TEAM, Role.RANK), Role.IGNORE)
            return True
        return False

    def _find_sides(self) -> None:
        """Without titles to go by, the sides are the columns that share names."""
        samples, texts = self._samples, self._free("text")
        if self._find_lineup(texts):
            return
        if self._with(Role.WINNER):
            winners = samples[self._with(Role.WINNER)[0]].names
            texts = [column for column in texts if winners & samples[column].names] or texts
        if self._with(Role.PLAYER):
            return
        figures = self._free("score", "result") or len(self._free("number")) > 1
        shared = [(a, b) for a, b in combinations(texts, 2) if self._meet(a, b)]
        if not shared and len(texts) == 2 and (figures or self._with(Role.DATE, *_OUTCOMES)):
            shared = [(texts[0], texts[1])] if not self._has_header or self._with(*_OUTCOMES) else []
        if not shared:
            return
        first, second = shared[0]
        pool = samples[first].names | samples[second].names
        others = [c for c in texts if c not in shared[0] and pool & samples[c].names]
        rest = [c for c in texts if c not in shared[0] and not self._names_winner(c, first, second)]
        if set(others) & set(rest) or (len(rest) > 1 and texts[3] == texts[0] + 3 and not self._has_header):
            self._give([first, second, *rest], Role.SIDE.of(1))  # teams, for the operator to sort out
            return
        self.remarks.append(f"Columns {first + 1} and {second + 1} were taken for the two sides.")
        self.roles[first], self.roles[second] = Role.SIDE.of(1), Role.SIDE.of(2)

    def _find_lineup(self, texts: list[int]) -> bool:
        """One column may name everybody: 'Ana vs Bo', or 'Ana, Bo, Cy' beside a winner."""
        if self._is_grouped() or not self._with(*_OUTCOMES):
            return False
        joint = r" (vs?\.?|-|–) " + ("|[,;&+\n]" if self._with(Role.WINNER) else "")
        columns = self._with(Role.PLAYER, Role.TEAM, Role.MATCH) + texts
        listing = [column for column in columns if self._samples[column].mostly(re.compile(joint).search)]
        if len(listing) == 1:
            self._give(listing, Role.SIDE.of(1))
        return len(listing) == 1

    def _meet(self, first: int, second: int) -> bool:
        """Names cross from one column to the other, which is not so of a name and its copy in one row."""
        a, b = self._samples[first], self._samples[second]
        same = sum(name_key(x) == name_key(y) for x, y in zip(a.cells, b.cells, strict=True) if x)
        return bool(a.names & b.names) and same * 5 <= len(a.cells) - 1

    def _names_winner(self, column: int, *sides: int) -> bool:
        rows = zip(*(map(name_key, self._samples[c].cells) for c in (column, *sides)), strict=True)
        hits = sum(winner in players for winner, *players in rows if winner)
        return hits * 2 > len(self._samples[column].filled)

    def _check_scores(self, sides: list[str]) -> None:
        """'Score 1' may be a side's or a set's, and 'Score' may come once for each side."""
        for column in self._with(Role.POINTS):
            if self._samples[column].kind in ("score", "result"):
                self.roles[column] = Role.SCORE if self._samples[column].kind == "score" else Role.IGNORE
        plain_numbers = [c for c in self._with(Role.SCORE, Role.RESULT) if self._samples[c].kind == "number"]
        if plain_numbers and not self._with(Role.POINTS) and self._with(Role.SCORE):
            # A merged title leaves the second column without one.
            plain_numbers += [
                c for c in self._free("number") if c - 1 in plain_numbers and not self._titles[c]
            ]
        scores = [column for column in plain_numbers if self.roles[column] != Role.RESULT]
        if len(scores) == 1 and list(grouped(self.roles, Role.POINTS)) == ["2"]:
            self._give(scores, Role.POINTS.of(1))
        elif scores and len(sides) > 1 and len(scores) % len(sides) == 0:
            self._deal_points(scores, sides)
        elif len(scores) == 1 and self._samples[scores[0]].within(0, 0.5, 1) and not self._with(Role.RESULT):
            self._give(scores, Role.RESULT)

    def _deal_points(self, columns: list[int], sides: list[str]) -> None:
        for index, column in enumerate(columns):
            self.roles[column] = Role.POINTS.of(sides[index % len(sides)])

    def _find_outcome(self) -> None:
        sides = self._with(Role.SIDE)
        if len(grouped(self.roles, Role.SIDE)) != 2:
            return
        self._give([c for c in self._free("text") if self._names_winner(c, *sides)][:1], Role.WINNER)
        self._give(self._free("score")[: 1 if self._has_header else None], Role.SCORE)
        self._give(self._free("result")[:1], Role.RESULT)
        numbers = [column for column in self._free("number") if column > sides[0]]
        if self._with(Role.SCORE, Role.RESULT) or any(self._is_rating(column) for column in numbers):
            return
        if len(numbers) == 1 and self._samples[numbers[0]].within(0, 0.5, 1, 2):
            self._give(numbers, Role.RESULT)
        elif len(numbers) == 2 or (numbers and len(numbers) % 2 == 0 and not self._has_header):
            self._deal_points(numbers, ["1", "2"])
            self.remarks.append("The columns of numbers were taken for the two sides' scores.")
        elif not numbers and not self._has_header and not self._with(Role.WINNER):
            self.roles[sides[0]], self.roles[sides[1]] = Role.WINNER, Role.LOSER
            self.remarks.append("There is no header, so the first name of each row was taken for the winner.")

    def _is_rating(self, column: int) -> bool:
        words = {*headers.title_words(self._titles[column])}
        return bool(words & {"elo", "rating", "seed", "rank", "level", "id", "odds", "round", "table"})

    def _is_grouped(self) -> bool:
        return any(
            self._samples[c].repeats and self._samples[c].kind == "number" for c in self._with(Role.MATCH)
        )

    def _as_player_rows(self) -> bool:
        if not self._has_header:
            self._find_player_rows()
        player = (self._with(Role.PLAYER) or self._with(Role.TEAM))[:1]
        outcomes = self._with(Role.RANK, Role.RESULT, Role.SCORE, Role.WINNER)
        if not player or not outcomes or self._with(Role.PREFERENCE):
            return False
        grouping = [column for column in self._with(Role.MATCH) if self._samples[column].repeats]
        recurs = self._samples[player[0]].repeats
        dated = any(self._samples[column].repeats for column in self._with(Role.DATE))
        decided = any(self._is_decisive(column) for column in outcomes)
        if not ((grouping or dated) and decided) and not (recurs and self._with(Role.MATCH, Role.DATE)):
            return False
        if grouping or dated:  # a column that numbers the rows is no match number
            self._give([column for column in self._with(Role.MATCH) if column not in grouping], Role.IGNORE)
        self._give(player, Role.PLAYER)
        for column in self._with(Role.RESULT):
            if self._samples[column].mostly(cells.rank) and not self._samples[column].within(0, 0.5, 1):
                self.roles[column] = Role.IGNORE if self._with(Role.RANK) else Role.RANK
        if not self._with(Role.RANK, Role.RESULT, Role.WINNER):
            self.remarks.append("The highest score of each match was taken to win.")
        return True

    def _is_decisive(self, column: int) -> bool:
        """A sign-up sheet's 'Rank' is a title or a rating; a match's has a first place."""
        return self.roles[column] != Role.RANK or 1 in map(cells.rank, self._samples[column].filled)

    def _find_player_rows(self) -> None:
        """The console's own five columns, with the header cut off."""
        kinds = [sample.kind for sample in self._samples]
        if kinds[:5] == ["number", "date", "number", "number", "text"] and self._samples[0].repeats:
            self.roles[:5] = [Role.MATCH, Role.DATE, Role.TEAM, Role.RANK, Role.PLAYER]

    def _as_own_scores(self) -> bool:
        scores = [c for c in self._free("number") if plain(self._titles[c]) not in {"", *vocabulary.TOTALS}]
        if len(scores) < 2 or self._with(Role.PLAYER, Role.SIDE, Role.TEAM) or self._free("text"):
            return False
        if not self._with(Role.DATE, Role.MATCH):
            return False
        self._give(scores, Role.OWN_SCORE)
        return True

    def _as_roster(self) -> None:
        sides = self._with(Role.SIDE)
        if sides:
            names = [key for column in sides for key in self._samples[column].keys]
            if len(names) == len(set(names)) and self._with(Role.TEAM, Role.PLAYER):  # teams signing up
                self._give(self._with(Role.PLAYER) or sides, Role.PLAYER)
            else:
                return
        texts = self._free("text")
        if not self._with(Role.PLAYER) and not self._with(Role.WINNER, Role.LOSER, Role.RESULT):
            contacts = any(sample.kind == "contact" for sample in self._samples)
            if not self._has_header or contacts or self._with(Role.PREFERENCE):
                self._give(texts[:1], Role.PLAYER)
        players = self._with(Role.PLAYER)
        if not players:
            return
        told = any(self._samples[c].kind != "number" for c in self._with(Role.WINNER, Role.RESULT))
        if told or (self._free("score", "result") and not self._has_header):
            self._give(players, Role.IGNORE)  # results of some kind, for the operator to sort out
            return
        if self._with(Role.RANK, Role.SCORE):
            self.remarks.append("Ranks and scores were left out: no column says which match they belong to.")
        kept = _ROSTER_ROLES | {Role.PREFERENCE}
        self.roles = [role if kind(role) in kept else Role.IGNORE for role in self.roles]
        for column in columns_with(self.roles, Role.IGNORE):
            if self._samples[column].mostly(self._lists_categories):
                self.roles[column] = Role.LIKED.of(_liking_asked(self._titles[column]))

    def _lists_categories(self, cell: str) -> bool:
        return any(self._words.key(part.strip()) for part in re.split(r"[,;/&+\n]| and ", cell))


def _is_epoch(cell: str) -> bool:
    return (cells.number(cell) or 0) > 20_000


def _liking_asked(title: str) -> str:
    words = set(plain(title).split())
    if words & vocabulary.REFUSING and "mind" not in words:
        return "never"
    if words & vocabulary.FAVOURING:
        return "best"
    return "ok" if words & vocabulary.TOLERATING else "like"
