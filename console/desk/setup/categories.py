"""Changes to the categories and their rule sets. Each keeps the other in step, and may unseat people."""

import itertools
import re
from collections.abc import Mapping
from typing import Any

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit, action, existing
from console.desk.floor import presence
from console.desk.league import categories, rulesets, standard_rulesets
from console.desk.league.categories import MAX_CATEGORIES, MAX_GAP, MAX_PLAYERS, CategoryInfo
from console.errors import Refusal
from console.flexmatch.editing.outline import differences
from console.flexmatch.editing.resize import match_sizes
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.validation import load
from console.lobby import MAX_LEVEL, Shape
from console.lobby.model import can_have_equal_teams
from console.lobby.series import check_best_of
from console.names import name_key, valid_name
from console.store import bulk
from console.store.models.adjustments import AdjustmentRow
from console.store.models.bans import BanRow
from console.store.models.challenges import ChallengeRow
from console.store.models.floor import BattleRow
from console.store.models.league import CategoryRow, PlayerRow
from console.store.models.queue import TicketRow
from console.store.models.results import ResultRow
from console.store.models.rulesets import DraftRow, RuleSetRow
from console.store.models.tournaments import TournamentRow
from console.words import count, listing


@action
def add(
    edit: Edit,
    title: str,
    shape: Shape = Shape.TWO_TEAMS,
    min_players: int = 2,
    max_players: int = 8,
    rating_gap: int | None = None,
    min_level: int = 1,
    equal_teams: bool | None = None,
    short_players: int | None = None,
    best_of: int = 1,
    draws: bool = True,
    key: str = "",
) -> str:
    """Teams are equal unless that is refused, or cannot be. Without a key, one is made of the title."""
    known = categories.listed(edit.desk)
    if len(known) >= MAX_CATEGORIES:
        raise Refusal(f"There can be {MAX_CATEGORIES} categories at most.")
    title = _free_title(edit, title)
    if equal_teams is None:
        equal_teams = can_have_equal_teams(shape, min_players, max_players)
    _check_limits(
        title, shape, min_players, max_players, rating_gap, min_level, equal_teams, short_players, best_of
    )
    stem = key or key_for(title)
    keys = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    edit.insert(
        CategoryRow,
        key=next(key for key in keys if all(category.key != key for category in known)),
        title=title,
        position=max((row.position for row in CategoryRow.select()), default=-1) + 1,
        colour=next(n for n in itertools.count() if all(category.colour != n for category in known)),
        shape=shape,
        min_players=min_players,
        max_players=max_players,
        rating_gap=rating_gap,
        min_level=min_level,
        rating_settings=shape.rating_defaults,
        equal_teams=equal_teams,
        short_players=short_players,
        draws=draws,
        best_of=best_of,
    )
    return f"Add the category {title}"


def key_for(title: str) -> str:
    return re.sub(r"\W+", "-", name_key(title)).strip("-") or "category"


@action
def change(edit: Edit, /, category: int, **values: Any) -> str:
    """Takes the same values as `add`. The teams of its rule set are kept in step."""
    before = categories.get(edit.desk, category)
    _write(edit, category, values)
    after = categories.get(edit.desk, category)
    if after.size_words != before.size_words:
        _fit_rule_set(edit, before, after)
    return f"Change the category {after.title}"


def _write(edit: Edit, category: int, values: Mapping[str, Any]) -> None:
    """As `change`, for a caller who sees to the rule set."""
    row = existing(CategoryRow, category)
    names = (
        "title",
        "shape",
        "min_players",
        "max_players",
        "rating_gap",
        "min_level",
        "equal_teams",
        "short_players",
        "best_of",
    )
    after = {name: getattr(row, name) for name in names} | dict(values)
    after["title"] = _free_title(edit, after["title"], category)
    after["shape"] = shape = Shape(after["shape"])
    # What was not asked for gives way to what was.
    if "equal_teams" not in values and not can_have_equal_teams(
        shape, after["min_players"], after["max_players"]
    ):
        after["equal_teams"] = False
    if "short_players" not in values and (after["short_players"] or 0) >= after["min_players"]:
        after["short_players"] = None
    _check_limits(**{name: after[name] for name in names})
    for battle in BattleRow.select().where(
        BattleRow.category == category, BattleRow.seats < after["min_players"]
    ):
        raise Refusal(
            f"{battle.name} has only {battle.seats} seats, so it could never reach a minimum of "
            f"{after['min_players']}. Give it more seats first."
        )
    if shape != row.shape:
        outdated = Shape(row.shape).rating_defaults.items()
        kept = {name: value for name, value in row.rating_settings.items() if (name, value) not in outdated}
        after["rating_settings"] = kept | shape.rating_defaults
    edit.update(CategoryRow, category, **after)
    if after["max_players"] < row.max_players:
        presence.unseat_surplus(edit)


@action
def change_rating(edit: Edit, category: int, values: Mapping[str, Any]) -> str:
    """The category's whole history is then rated again."""
    before = categories.get(edit.desk, category)
    after = before.rating.changed(values)
    if after != before.rating:
        edit.update(CategoryRow, category, rating_settings=after.to_json())
    return f"Change {stored_settings.describe(before.rating, after)} of {before.title}"


@action
def shift(edit: Edit, category: int, places: int) -> str:
    """Moves a category up (negative) or down the filling order."""
    title = existing(CategoryRow, category).title
    order = [known.id for known in categories.listed(edit.desk)]
    position = max(0, order.index(category) + places)
    order.remove(category)
    order.insert(position, category)
    for position, row_id in enumerate(order):
        edit.update(CategoryRow, row_id, position=position)
    return f"Fill {title} {'earlier' if places < 0 else 'later'}"


@action
def remove(edit: Edit, category: int) -> str:
    if CategoryRow.select().count() == 1:
        raise Refusal("The last category cannot be removed.")
    return discard(edit, category)


def discard(edit: Edit, category: int) -> str:
    """As `remove`, for a caller who adds another if this is the last."""
    row = existing(CategoryRow, category)
    if results := ResultRow.select().where(ResultRow.category == category).count():
        raise Refusal(f"{row.title} has {count(results, 'result')}, which would be lost, so it stays.")
    if battles := [battle.name for battle in BattleRow.select().where(BattleRow.category == category)]:
        raise Refusal(f"{row.title} is played in {listing(battles)}. Remove or change those battles first.")
    if cups := [cup.name for cup in TournamentRow.select().where(TournamentRow.category == category)]:
        raise Refusal(f"{row.title} is the game of {listing(cups)}. Remove the tournament first.")
    tickets = list(TicketRow.select().where(TicketRow.category == category))
    if any(ticket.ended_at is None for ticket in tickets):
        raise Refusal(f"There are players in the {row.title} queue. Cancel their tickets first.")
    edit.delete(TicketRow, [ticket.id for ticket in tickets])
    for player, stated in list(bulk.rows(PlayerRow.select(PlayerRow.id, PlayerRow.preferences))):
        preferences = PlayerRow.preferences.python_value(stated)
        if preferences.pop(row.key, None) is not None:
            edit.update(PlayerRow, player, preferences=preferences)
    for table in (RuleSetRow, DraftRow, ChallengeRow, AdjustmentRow, BanRow):
        edit.delete(table, [kept.id for kept in table.select(table.id).where(table.category == category)])
    edit.delete(CategoryRow, category)
    return f"Remove the category {row.title}"


def _free_title(edit: Edit, text: str, own: int | None = None) -> str:
    title = valid_name(text, "category")
    for other in categories.listed(edit.desk):
        if other.id != own and name_key(title) in (other.key, name_key(other.title)):
            raise Refusal(f"There is already a category called {title}.")
    return title


def _check_limits(
    title: str,
    shape: Shape,
    min_players: int,
    max_players: int,
    rating_gap: int | None,
    min_level: int,
    equal_teams: bool,
    short_players: int | None,
    best_of: int,
) -> None:
    check_best_of(best_of)
    fewest = 1 if shape is Shape.COOP else 2
    if min_players < fewest:
        raise Refusal(f"{title} needs a minimum of at least {count(fewest, 'player')}.")
    if min_players > max_players:
        raise Refusal(f"The minimum of {title}, {min_players}, cannot be above its maximum, {max_players}.")
    if max_players > MAX_PLAYERS:
        raise Refusal(f"A battle can hold {MAX_PLAYERS} players at most.")
    if equal_teams and not can_have_equal_teams(shape, min_players, max_players):
        raise Refusal(f"Equal teams need two sides and an even number of players, which {title} cannot have.")
    if short_players is not None and not fewest <= short_players < min_players:
        raise Refusal(f"To start short, {title} needs a size of at least {fewest} that is below its minimum.")
    if rating_gap is not None and not 0 <= rating_gap <= MAX_GAP:
        raise Refusal(f"A rating gap must be from 0 to {MAX_GAP}.")
    if not 1 <= min_level <= MAX_LEVEL:
        raise Refusal(f"Levels run from 1 to {MAX_LEVEL}.")


def consequences(desk: Desk, category: int, rule_set: RuleSet) -> dict[str, Any]:
    """What `categories.change` is given when this rule set goes live: nothing, unless its teams are new."""
    info, before = categories.get(desk, category), rulesets.live(desk, category)
    wanted: dict[str, Any] = {}
    if len(rule_set.slots) != len(before.slots):
        wanted["shape"] = standard_rulesets.shape_of(rule_set)
    if wanted or match_sizes(rule_set) != match_sizes(before):
        fewest, most = match_sizes(rule_set)
        least = 1 if wanted.get("shape", info.shape) is Shape.COOP else 2
        wanted |= {"min_players": max(least, fewest), "max_players": most}
    if len({(slot.team.min_players, slot.team.max_players) for slot in rule_set.slots}) > 1:
        wanted["equal_teams"] = False
    return {name: value for name, value in wanted.items() if value != getattr(info, name)}


@action
def publish_rule_set(edit: Edit, category: int, text: str, note: str = "") -> str:
    """Saves a new version, which is live at once. The category's shape and limits follow its teams."""
    info = categories.get(edit.desk, category)
    rule_set = load(text, f"The rule set of {info.title}")
    if text != (before := rulesets.live_text(edit.desk, category)):
        changes = consequences(edit.desk, category, rule_set)
        if rulesets.latest(category) is None:
            edit.insert(RuleSetRow, category=category, text=before, note=rulesets.STANDARD_NOTE)
        note = note or differences(before, text)
        edit.insert(RuleSetRow, category=category, text=text, saved_at=edit.now, note=note)
        _write(edit, category, changes)
    return f"Change the rule set of {info.title}"


@action
def restore_rule_set(edit: Edit, category: int, number: int) -> str:
    """That version goes live again, as a new one."""
    known = rulesets.versions(edit.desk, category)
    if not 1 <= number <= len(known):
        raise Refusal(f"There is no version {number} of this rule set.")
    publish_rule_set.within(edit, category, known[number - 1].text, f"Version {number}, restored")
    return f"Restore version {number} of the rule set of {categories.get(edit.desk, category).title}"


def _fit_rule_set(edit: Edit, before: CategoryInfo, after: CategoryInfo) -> None:
    """A saved rule set gets a new version with fitting teams; the standard one fits by itself."""
    if latest := rulesets.latest(after.id):
        text = standard_rulesets.refitted(latest[1], before, after)
        if text != latest[1]:
            note = f"Teams fitted to {after.size_words}"
            edit.insert(RuleSetRow, category=after.id, text=text, saved_at=edit.now, note=note)
