"""Each category's rule set: the live one, its earlier versions, the draft, and the tickets that it judges."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from console.desk import categories, derived, fitting
from console.desk.categories import CategoryInfo, Shape
from console.desk.core import Desk, Edit, action
from console.desk.floor import Attendee, Floor
from console.errors import Refusal
from console.flexmatch.document import as_number
from console.flexmatch.model import RuleSet, Value
from console.flexmatch.outline import differences
from console.flexmatch.reading import attribute_value
from console.flexmatch.sizing import match_sizes
from console.flexmatch.tickets import Member, Ticket
from console.flexmatch.validation import load
from console.rating.party import party_skill
from console.store import bulk
from console.store.models.rulesets import DraftRow, RuleSetRow

BUILT_IN = ("skill", "sigma", "level")  # number attributes that the database supplies
_STANDARD = "The standard rule set"


class Version(NamedTuple):
    number: int  # from 1, within its category
    text: str
    saved_at: float | None
    note: str


class Waiting(NamedTuple):
    """A player or a party, to be made into a ticket."""

    id: str
    players: Sequence[Attendee]
    age: float  # seconds


def live_text(desk: Desk, category: int) -> str:
    with desk.reading():
        latest = _latest(category)
        return latest[1] if latest else fitting.standard_text(categories.get(desk, category))


def live(desk: Desk, category: int) -> RuleSet:
    return _loaded(live_text(desk, category))


def versions(desk: Desk, category: int) -> list[Version]:
    """Oldest first; the last is live."""
    with desk.reading():
        rows = RuleSetRow.select().where(RuleSetRow.category == category).order_by(RuleSetRow.id)
        saved = [Version(number, row.text, row.saved_at, row.note) for number, row in enumerate(rows, 1)]
        return saved or [Version(1, live_text(desk, category), None, _STANDARD)]


def draft(desk: Desk, category: int) -> str | None:
    """What was typed and has not gone live. Undoing its publication brings it back."""
    with desk.reading():
        row = DraftRow.get_or_none(DraftRow.category == category)
        if row is None or row.text == live_text(desk, category):
            return None
        published = RuleSetRow.select().where(
            RuleSetRow.category == category, RuleSetRow.id > row.follows, RuleSetRow.text == row.text
        )
        return None if published.exists() else str(row.text)


def keep_draft(desk: Desk, category: int, text: str) -> None:
    """Not an action: typing has its own undo, and is nothing for the activity log."""
    with desk.store.writing():
        DraftRow.delete().where(DraftRow.category == category).execute()
        if text != live_text(desk, category):
            latest = _latest(category)
            DraftRow.create(category=category, text=text, follows=latest[0] if latest else 0)


def consequences(desk: Desk, category: int, rule_set: RuleSet) -> dict[str, Any]:
    """What `categories.change` is given when this rule set goes live: nothing, unless its teams are new."""
    info, before = categories.get(desk, category), live(desk, category)
    wanted: dict[str, Any] = {}
    if len(rule_set.slots) != len(before.slots):
        wanted["shape"] = fitting.shape_of(rule_set)
    if wanted or match_sizes(rule_set) != match_sizes(before):
        fewest, most = match_sizes(rule_set)
        least = 1 if wanted.get("shape", info.shape) is Shape.COOP else 2
        wanted |= {"min_players": max(least, fewest), "max_players": most}
    return {name: value for name, value in wanted.items() if value != getattr(info, name)}


@action
def publish(edit: Edit, category: int, text: str, note: str = "") -> str:
    """Saves a new version, which is live at once. The category's shape and limits follow its teams."""
    info = categories.get(edit.desk, category)
    rule_set = load(text, f"The rule set of {info.title}")
    if text != (before := live_text(edit.desk, category)):
        changes = consequences(edit.desk, category, rule_set)
        if _latest(category) is None:
            edit.insert(RuleSetRow, category=category, text=before, note=_STANDARD)
        note = note or differences(before, text)
        edit.insert(RuleSetRow, category=category, text=text, saved_at=edit.now, note=note)
        categories.write(edit, category, changes)
    return f"Change the rule set of {info.title}"


@action
def restore(edit: Edit, category: int, number: int) -> str:
    """That version goes live again, as a new one."""
    known = versions(edit.desk, category)
    if not 1 <= number <= len(known):
        raise Refusal(f"There is no version {number} of this rule set.")
    publish.within(edit, category, known[number - 1].text, f"Version {number}, restored")
    return f"Restore version {number} of the rule set of {categories.get(edit.desk, category).title}"


def follow_category(edit: Edit, before: CategoryInfo, after: CategoryInfo) -> None:
    """A saved rule set gets a new version with fitting teams; the standard one fits by itself."""
    if latest := _latest(after.id):
        text = fitting.refitted(latest[1], before, after)
        if text != latest[1]:
            note = f"Teams fitted to {after.size_words}"
            edit.insert(RuleSetRow, category=after.id, text=text, saved_at=edit.now, note=note)


def tickets(
    desk: Desk, floor: Floor, category: CategoryInfo, rule_set: RuleSet, waiting: Sequence[Waiting]
) -> list[Ticket]:
    """Players go by their names. A stored value of the wrong type counts as missing."""
    everyone = [player.id for group in waiting for player in group.players]
    with desk.reading():
        stored = {
            row[0]: row[1:] for row in bulk.fetch("player", ("id", "attributes", "latencies"), everyone)
        }
        replay = derived.resume(category.id, category.rating, everyone if "sigma" in rule_set.types else ())

    supplied = [name for name in BUILT_IN if rule_set.types.get(name) == "number"]

    @cache  # most players have stored the same: nothing
    def own(attributes: str, latencies: str) -> tuple[dict[str, Value], dict[str, float]]:
        delays = {
            region: ms for region, raw in json.loads(latencies).items() if (ms := as_number(raw)) is not None
        }
        return _declared(rule_set, json.loads(attributes)), delays

    def member(player: Attendee, skill: float) -> Member:
        attributes, delays = own(*stored[player.id])
        sigma = replay.form_of(player.id).sigma if "sigma" in supplied else 0
        known = {"skill": skill, "sigma": sigma, "level": player.level}
        return Member(player.name, attributes | {name: known[name] for name in supplied}, delays)

    def ticket(group: Waiting) -> Ticket:
        ratings = [player.ratings[category.key] for player in group.players]
        rules = floor.rules
        skill = (
            party_skill(ratings, rules.party_exponent, rules.party_solo_from) if ratings[1:] else ratings[0]
        )
        return Ticket(group.id, tuple(member(player, skill) for player in group.players), max(0, group.age))

    return [ticket(group) for group in waiting]


def _declared(rule_set: RuleSet, values: Mapping[str, Any]) -> dict[str, Value]:
    found = {}
    for name in (name for name in rule_set.types if name in values):
        with suppress(Refusal):
            found[name] = attribute_value(values[name], rule_set.types[name])
    return found


def _latest(category: int) -> tuple[int, str] | None:
    newest = "SELECT id, text FROM rule_set WHERE category_id = ? ORDER BY id DESC LIMIT 1"
    return next(((number, text) for number, text in bulk.execute(newest, (category,))), None)


_loaded = lru_cache(maxsize=2 * categories.MAX_CATEGORIES)(load)
