"""Applies the changes that were tried in the debugger's What if to the league itself."""

from console.desk.core import stored_settings
from console.desk.core.action import Edit, action
from console.desk.ladder import adjustments, levels
from console.desk.league import categories, roster
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.juggler.debug.what_if import Edits, of_kind
from console.lobby import JugglerRules
from console.names import name_key
from console.words import listing


@action
def adopt(edit: Edit, edits: Edits) -> str:
    """Only these are written, so whatever else has changed since the pass stays."""
    desk, labels = edit.desk, []

    def player(name: str) -> int:
        if (found := roster.find(desk, [name]).get(name_key(name))) is None:
            raise Refusal(f"There is no player '{name}' in this league, so nothing was applied.")
        return found

    if preferences := {player(name): own for name, own in of_kind(edits, "preference").items()}:
        labels.append(roster.set_preferences.within(edit, preferences))
    for name, ratings in of_kind(edits, "rating").items():
        for key, rating in ratings.items():
            category = categories.find(desk, key).id
            labels.append(
                adjustments.adjust.within(edit, player(name), category, rating, reason="From a What if")
            )
    for name, own in of_kind(edits, "level").items():
        labels.append(levels.set_level.within(edit, [player(name)], own["level"]))
    for key, limits in of_kind(edits, "limit").items():
        labels.append(category_setup.change.within(edit, categories.find(desk, key).id, **limits))
    for rules in of_kind(edits, "rule").values():
        labels.append(stored_settings.change.within(edit, JugglerRules, rules))
    return listing([*labels[:1], *(label[0].lower() + label[1:] for label in labels[1:])])
