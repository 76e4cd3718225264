"""Finds teams that have a column for each player, where the titles do not say whose column it is."""

from itertools import takewhile

from console.files import headers
from console.files.draft import Draft
from console.files.roles import Role, grouped
from console.files.vocabulary import plain


def spread_merged_titles(draft: Draft) -> None:
    """'Team A' and 'Team B' each stand in one cell above several columns of names."""
    teams = draft.having(Role.SIDE) or draft.having(Role.WINNER, Role.LOSER)
    untitled = {column for column in draft.free("text") if not draft.titles[column]}
    mates = {c: [*takewhile(untitled.__contains__, range(c + 1, len(draft.roles)))] for c in teams}
    if len(teams) > 1 and all(mates[c] and headers.is_plural(draft.titles[c]) for c in teams):
        for column in teams:
            draft.give(mates[column], draft.roles[column])


def part_repeated_titles(draft: Draft) -> None:
    """'Player 1, Player 2, Player 1, Player 2' numbers the seats of two teams, not the sides."""
    columns = [column for column in draft.having(Role.SIDE) if draft.samples[column].kind != "number"]
    titles, half = [plain(draft.titles[column]) for column in columns], len(columns) // 2
    if half > 1 and titles[:half] == titles[half:] and len(set(titles)) == half:
        _give_halves(draft, columns)


def halve_players(draft: Draft) -> None:
    """'Player 1' to 'Player 4' beside 'Team 1 score' and 'Team 2 score', or beside 'Winning team'."""
    sides, points = grouped(draft.roles, Role.SIDE), grouped(draft.roles, Role.POINTS)
    players = [column for columns in sides.values() for column in columns]
    outcomes = draft.having(Role.POINTS) or draft.having(Role.WINNER)
    if len(sides) < 4 or len(sides) % 2 or not outcomes or [*points] not in ([], ["1", "2"]):
        return
    of_teams = {column for column, title in enumerate(draft.titles) if "team" in headers.title_words(title)}
    if of_teams.issuperset(outcomes) and of_teams.isdisjoint(players):
        _give_halves(draft, players)
        draft.remarks.append(f"The first {len(players) // 2} players of each row were taken for one team.")


def _give_halves(draft: Draft, columns: list[int]) -> None:
    half = len(columns) // 2
    draft.give(columns[:half], Role.SIDE.of(1))
    draft.give(columns[half:], Role.SIDE.of(2))
