"""Finds what a roster or a sign-up form says about each person."""

import re

from console.files.guessing.state import Guess
from console.files.tables import headers
from console.files.tables.headers import ATTRIBUTE_PREFIX, NameMerit
from console.files.tables.roles import Role, columns_with, kind
from console.files.tables.sample import Sample
from console.files.values import cells, vocabulary
from console.files.values.game_lists import GameLists, is_no_answer
from console.files.values.records import quoted
from console.files.values.vocabulary import plain

_KEPT = {
    *(Role.PLAYER, Role.SPARE_NAME, Role.LAST_NAME, Role.LEVEL, Role.CHECKED_IN, Role.DATE),
    *(Role.PREFERENCE, Role.LIKED),
}
_TALLIES = {"wins", "won", "w", "losses", "lost", "l", "played", "record", "matches", "siege", "niederlagen"}
_NOT_THE_RATING = {"change", "delta", "diff", "peak", "max", "min", "best", "highest", "start", "old", "rank"}
_DOUBT = {"sigma", "σ", "rd", "deviation", "uncertainty"}


def find_questions(guess: Guess) -> None:
    """'Which games do you want to play?' is known by its title, since the games may all be new."""
    if not guess.having(Role.PLAYER) and not any(sample.kind == "contact" for sample in guess.samples):
        return
    for column in guess.having(Role.IGNORE, Role.SCORE):
        title, sample = guess.titles[column], guess.samples[column]
        if not headers.asks_for_games(title):
            continue
        graded = sample.mostly(lambda cell: cells.preference(cell) is not None)
        if (game := headers.subject(title)) != title and cells.preference(game) is None:
            if graded or sample.keys <= {game.casefold()}:
                guess.roles[column] = Role.PREFERENCE.of(game)
        elif sample.kind == "text" and not sample.mostly(lambda cell: plain(cell) in vocabulary.PREFERENCES):
            guess.roles[column] = Role.LIKED.of(_preference_asked(title))


def as_exported_roster(guess: Guess) -> None:
    own = {role.value for role in (Role.REAL_NAME, Role.SEAT, Role.DISCORD_ID)}
    for column, title in enumerate(guess.titles):
        guess.roles[column] = title if title in own else guess.roles[column]
    _find_attributes(guess)


def as_roster(guess: Guess) -> None:
    sides = guess.having(Role.SIDE)
    if sides:
        names = [key for column in sides for key in guess.samples[column].keys]
        if len(names) == len(set(names)) and guess.having(Role.TEAM, Role.PLAYER):  # teams signing up
            guess.give(guess.having(Role.PLAYER) or sides, Role.PLAYER)
        else:
            return
    texts = guess.free("text")
    if not guess.having(Role.PLAYER) and not guess.having(Role.WINNER, Role.LOSER, Role.RESULT):
        contacts = any(sample.kind == "contact" for sample in guess.samples)
        if not guess.has_header or contacts or guess.having(Role.PREFERENCE):
            guess.give(texts[:1], Role.PLAYER)
            if len(texts) > 1:
                guess.remarks.append(f"The names were taken from column {texts[0] + 1} only.")
    players = guess.having(Role.PLAYER)
    if not players:
        return
    told = any(guess.samples[c].kind != "number" for c in guess.having(Role.WINNER, Role.RESULT))
    if told or (guess.free("score", "result") and not guess.has_header):
        guess.give(players, Role.IGNORE)  # results of some kind, for the operator to sort out
        return
    scores = [c for c in guess.having(Role.SCORE) if guess.samples[c].kind == "number"]
    ranked = guess.having(Role.RANK, Role.SCORE)
    guess.roles = [role if kind(role) in _KEPT else Role.IGNORE for role in guess.roles]
    _find_lists(guess)
    _find_attributes(guess)
    if len(players) == 1:
        _find_real_name(guess, players[0])
        _find_rating(guess, scores)
        _find_discord_id(guess)
    guess.give([c for c in guess.having(Role.IGNORE) if _is_seat(guess, c)][:1], Role.SEAT)
    if ranked and not guess.having(Role.RATING, Role.MU):
        guess.remarks.append("Ranks and scores were left out: no column says which match they belong to.")


def as_standings(guess: Guess) -> bool:
    """Takes the roles of a match from a table in which 'Won' and 'Lost' count games."""
    if not _is_standings(guess):
        return False
    guess.give(guess.having(Role.WINNER, Role.LOSER, Role.RESULT, Role.SIDE), Role.IGNORE)
    guess.give(_named_once(guess)[:1], Role.PLAYER)
    return True


def _is_standings(guess: Guess) -> bool:
    """Each name comes once, beside counts of wins, losses or games."""
    tallies = [
        column
        for column, title in enumerate(guess.titles)
        if (_TALLIES | vocabulary.RATING) & {*headers.title_words(title)}
        and guess.samples[column].kind in ("number", "score")
    ]
    opposed = any(guess.samples[c].kind == "text" for c in guess.having(Role.SIDE, Role.WINNER, Role.LOSER))
    grouped = any(guess.samples[column].repeats for column in guess.having(Role.MATCH))
    return len(tallies) > 1 and bool(_named_once(guess)) and not opposed and not grouped


def _named_once(guess: Guess) -> list[int]:
    texts = guess.free("text")
    columns = guess.having(Role.PLAYER) or guess.having(Role.TEAM) or (texts if len(texts) == 1 else [])
    return [c for c in columns if len(guess.samples[c].keys) >= 0.9 * len(guess.samples[c].filled)]


def _find_lists(guess: Guess) -> None:
    asked = columns_with(guess.roles, Role.LIKED.of("like"))
    lists = GameLists(guess.options.categories, (cell for c in asked for cell in guess.samples[c].cells))
    for column in guess.having(Role.IGNORE):
        title, cells_given = guess.titles[column], guess.samples[column].filled
        answers = Sample(
            c for c in cells_given if not is_no_answer(c) and plain(c) not in vocabulary.EVERY_GAME
        )
        if answers.mostly(lists.named) and not vocabulary.BESIDE_THE_POINT & {*headers.title_words(title)}:
            guess.roles[column] = Role.LIKED.of(_preference_asked(title))


def _preference_asked(title: str) -> str:
    words = set(plain(re.sub(r"\?[^\[]*", " ", title)).split())  # what follows the question only explains it
    if words & vocabulary.REFUSING and "mind" not in words:
        return "never"
    if words & vocabulary.FAVOURING:
        return "best"
    return "ok" if words & vocabulary.TOLERATING else "like"


def _find_attributes(guess: Guess) -> None:
    """A title that is an attribute's name, or else holds it, as 'Your main role' does."""
    titles = {
        c: _singulars(guess.titles[c].removeprefix(ATTRIBUTE_PREFIX)) for c in guess.having(Role.IGNORE)
    }
    for name in guess.options.attributes:
        wanted = _singulars(name)
        fitting = [c for c in titles if wanted and wanted <= titles[c] and guess.roles[c] == Role.IGNORE]
        guess.give(sorted(fitting, key=lambda c: len(titles[c]))[:1], Role.ATTRIBUTE.of(name))
    for column, words in titles.items():
        title = guess.titles[column]
        if guess.roles[column] == Role.IGNORE and ("role" in words or title.startswith(ATTRIBUTE_PREFIX)):
            guess.remarks.append(
                f"{quoted(title)} is left out, as no game's rule set asks for it. Add one that does under "
                "Rules > Rule sets, and import this file again."
            )


def _singulars(title: str) -> set[str]:
    return {word.removesuffix("s") for word in headers.title_words(title)}


def _find_discord_id(guess: Guess) -> None:
    """A column called Discord may as well hold user names, which are of no use to the bot."""
    found = [
        column
        for column in guess.having(Role.IGNORE)
        if "discord" in guess.titles[column].casefold()
        and guess.samples[column].mostly(lambda cell: bool(cells.discord_id(cell)))
    ]
    guess.give(found[:1], Role.DISCORD_ID)


def _find_real_name(guess: Guess, player: int) -> None:
    """Beside a nickname. A name that stands in for a missing nickname is a real name as well."""
    if headers.name_merit(guess.titles[player]) < NameMerit.PLAYER and not _says_real(guess):
        return
    named = [c for c in guess.having(Role.IGNORE, Role.SPARE_NAME) if _is_own_name(guess, c)]
    parts = [c for c in named if plain(guess.titles[c]) in vocabulary.FIRST_NAME]
    parts += [c for c in named if plain(guess.titles[c]) in vocabulary.LAST_NAME]
    whole = [column for column in named if column not in parts]
    guess.give(whole[:1] if len(parts) < 2 and whole else parts, Role.REAL_NAME)


def _says_real(guess: Guess) -> bool:
    return any({"real", "full"} & {*headers.title_words(guess.titles[c])} for c in guess.having(Role.IGNORE))


def _is_own_name(guess: Guess, column: int) -> bool:
    title = guess.titles[column]
    others = {"id", "steam", "riot", "account", "character", "s"} & {*headers.title_words(title)}
    return headers.is_real_name(title) and not others and guess.samples[column].kind == "text"


def _is_seat(guess: Guess, column: int) -> bool:
    """'Do you need a seat?' is answered with yes or no."""
    words, sample = {*headers.title_words(guess.titles[column])}, guess.samples[column]
    return bool(words & vocabulary.SEAT) and sample.mostly(lambda cell: any(map(str.isdigit, cell)))


def _find_rating(guess: Guess, scores: list[int]) -> None:
    figures = {c: {*headers.title_words(guess.titles[c])} for c in guess.free("number")}
    doubts = [c for c, words in figures.items() if words & _DOUBT]
    ratings = [
        c
        for c, words in figures.items()
        if words & vocabulary.RATING and not words & (_NOT_THE_RATING | _DOUBT)
    ]
    skills = [c for c, words in figures.items() if words & {"mu", "μ"}]
    if not ratings and not skills and _is_standings(guess):
        ratings = sorted(scores, key=lambda c: bool(figures.get(c, set()) & {"games", "sets", "goals"}))
        ratings = [c for c in ratings if figures.get(c, set()) & {"score", "points", "pts", "punkte"}]
    guess.give([c for c in ratings if c not in skills][:1], Role.RATING)
    guess.give(skills[:1], Role.MU)
    guess.give(doubts[:1] if skills else [], Role.SIGMA)
    if len(ratings) > 1 and not skills:
        guess.remarks.append(f"Of the columns of ratings, only {quoted(guess.titles[ratings[0]])} was read.")
