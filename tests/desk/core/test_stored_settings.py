import pytest

from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.lobby import JugglerRules


@pytest.mark.parametrize(
    ("kind", "values", "label"),
    [
        (FloorSettings, {"automatic": True}, "Switch 'Automatic mode' on"),
        (JugglerRules, {"time_limit": 1}, "Change 'Time limit'"),
    ],
)
def test_the_log_says_which_way_a_switch_went(desk, kind, values, label):
    assert stored_settings.change(desk, kind, values).label == label
