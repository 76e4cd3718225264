import pytest

from console.desk import undo
from console.desk.core import stored_settings
from console.desk.ladder import levels, result_log
from console.desk.ladder.levels import LevelSettings
from console.desk.league import roster
from console.errors import Refusal
from tests.evening import arrive, duel


def level_of(desk):
    return {member.name: member.level for member in roster.members(desk)}


def test_levels_stay_as_set_until_they_are_to_be_earned_and_then_past_games_count(desk):
    *_, cy = arrive(desk, "Ana", "Bo", "Cy")
    levels.set_level(desk, [cy], 9)
    for _ in range(7):
        duel(desk, "Ana", "Bo")
    assert level_of(desk) == {"Ana": 1, "Bo": 1, "Cy": 9}
    levels.let_be_earned(desk)
    assert level_of(desk) == {"Ana": 3, "Bo": 3, "Cy": 9}
    undo.undo(desk)
    assert level_of(desk) == {"Ana": 1, "Bo": 1, "Cy": 9}


def test_only_a_finished_game_counts_and_it_keeps_the_level_that_it_was_played_at(desk):
    ana, bo = arrive(desk, "Ana", "Bo")
    stored_settings.change(desk, LevelSettings, {"games_per_level": 1})
    duel(desk, "Ana", "Bo", walkover=True)
    result = duel(desk, "Ana", "Bo", forfeits=[bo])
    assert level_of(desk) == {"Ana": 2, "Bo": 1}
    assert [part.level for part in result_log.get(desk, result).parts] == [1, 1]
    with pytest.raises(Refusal, match="Ana has earned level 2"):
        levels.set_level(desk, [ana], 1)
    undo.undo(desk)
    assert level_of(desk) == {"Ana": 1, "Bo": 1}
