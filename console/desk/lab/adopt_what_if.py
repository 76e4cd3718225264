"""Applies the changes that were tried in the debugger's What if to the league itself."""

from console.desk.core import stored_settings
from console.desk.core.action import Edit, action
from console.desk.ladder import levels
from console.desk.league import categories, roster
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.juggler.debug.what_if import lasting
from console.lobby import JugglerRules, Lobby
from console.names import name_key
from console.words import listing


@action
def adopt(edit: Edit, before: Lobby, after: Lobby) -> str:
    """Only what differs between the two is written, so whatever else has changed since the pass stays."""
    wanted, labels = lasting(before, after), []
    known = roster.find(edit.desk, [*wanted.preferences, *wanted.levels])

    def player(name: str) -> int:
        if name_key(name) not in known:
            raise Refusal(f"There is no player '{name}' in this league, so nothing was applied.")
        return known[name_key(name)]

    if wanted.preferences:
        labels.append(
            roster.set_preferences.within(edit, {player(n): it for n, it in wanted.preferences.items()})
        )
    for name, level in wanted.levels.items():
        labels.append(levels.set_level.within(edit, [player(name)], level))
    for key, limits in wanted.limits.items():
        labels.append(category_setup.change.within(edit, categories.find(edit.desk, key).id, **limits))
    if wanted.rules:
        labels.append(stored_settings.change.within(edit, JugglerRules, wanted.rules))
    return listing([*labels[:1], *(label[0].lower() + label[1:] for label in labels[1:])])
