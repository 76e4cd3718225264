"""Each category's queue settings. One that has none of its own follows the league's."""

import json

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit, action
from console.desk.league import categories
from console.flexmatch.queue import QueueSettings
from console.store import bulk
from console.store.models.league import SettingRow

_OWN = f"{QueueSettings.section} of "  # and the category's id


def of(desk: Desk, category: int) -> QueueSettings:
    with desk.reading():
        for (stored,) in bulk.execute(
            'SELECT "values" FROM setting WHERE section = ?', (f"{_OWN}{category}",)
        ):
            return QueueSettings.from_json(json.loads(stored))
        return stored_settings.load(desk, QueueSettings)


@action
def change(edit: Edit, category: int, values: dict[str, object], everywhere: bool = False) -> str:
    """With `everywhere`, all categories take this one's settings, and so will those that are added later."""
    title, before = categories.get(edit.desk, category).title, of(edit.desk, category)
    after = before.changed(values)
    if everywhere:
        edit.delete(
            SettingRow, [row.id for row in SettingRow.select().where(SettingRow.section.startswith(_OWN))]
        )
        stored_settings.change.within(edit, QueueSettings, after.to_json())
        return f"Give every queue the settings of {title}"
    if after != before:
        stored_settings.write(edit, f"{_OWN}{category}", after)
    return f"Change {stored_settings.describe(before, after)} of the {title} queue"
