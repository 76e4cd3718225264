import pytest

from console.desk.league import finding, roster


@pytest.mark.parametrize(("typed", "name"), [("luk", "Łukasz"), ("SOREN", "Søren"), ("lucia", "Lucía")])
def test_a_name_is_found_from_a_keyboard_without_its_letters(desk, typed, name):
    roster.add(desk, ["Łukasz", "Søren", "Lucía"])
    index = finding.Index(roster.members(desk))
    assert [each.name for each in index.starting_with(typed)] == [name]
    assert [each.name for each in index.containing(typed)] == [name]
