from itertools import combinations

import pytest

from console.desk.tournaments import matches
from console.desk.tournaments.view import Phase, Stage
from console.tournament.model import Format, Plan
from console.views.projector_view import Projection
from console.views.tournament_pages import pages_of
from tests.desk.cups import Cup
from tests.desk.tournaments.test_diagram import overlap

PLANS = {
    "single": Plan(Format.SINGLE, third_place=True),
    "double": Plan(Format.DOUBLE),
    "groups": Plan(Format.ROUND_ROBIN, groups=2, advance=2, playoff=Format.DOUBLE),
    "swiss": Plan(Format.SWISS, rounds=2),
    "heats by points": Plan(Format.HEATS, rounds=2),
    "heats": Plan(Format.HEATS, advance=2),
}
FIELDS = [(name, size) for name in PLANS for size in (5, 64) if (name, size) != ("groups", 64)]


def texts(pages):
    return {words.text for page in pages for words in page.drawing.words}


def assert_fit(pages):
    assert pages
    for page in pages:
        areas = [words.area for words in page.drawing.words]
        assert all(area.x + area.width <= 1848 and area.y + area.height <= 940 for area in areas)
        assert min(words.size for words in page.drawing.words) >= 20
        assert not any(overlap(*pair) for pair in combinations(areas, 2))


@pytest.mark.parametrize(("name", "size"), FIELDS)
def test_whoever_can_play_is_shown_on_pages_that_fit(desk, name, size):
    key = "ffa" if PLANS[name].format is Format.HEATS else "1v1"
    cup = Cup(desk, [f"Player {number}" for number in range(size)], PLANS[name], key)
    for _ in range(99 if size == 5 else 1):
        shown = cup.shown
        ready = [match for match in shown.matches.values() if match.stage is Stage.READY]
        assert_fit(pages := pages_of(shown))
        assert {side.label for match in ready for side in match.sides} <= texts(pages)
        if shown.phase is Phase.FINISHED:
            assert pages[0].note.count("Won by") == 1
            break
        ranks = {side.entrant.id: rank for rank, side in enumerate(ready[0].sides, 1)}
        matches.decide(desk, cup.id, ready[0].id, ranks)


def test_a_tournament_is_shown_from_an_hour_before_until_half_an_hour_after(desk, clock):
    later = Cup(desk, ["Ed", "Flo"], name="Later", at_once=False, starts_at=clock() + 5000)
    cup = Cup(desk, ["Ana", "Bo"])
    matches.decide(desk, cup.id, "F", cup.ranks("Bo", "Ana"))
    assert pages_of(later.shown) == []
    assert [page.note for page in pages_of(cup.shown)] == ["Single elimination · Won by Bo"]
    clock.advance(2000)
    assert pages_of(cup.shown) == []
    assert [page.note for page in pages_of(later.shown)] == ["2 entered · Begins in 50 minutes"]


def test_the_games_come_back_between_any_two_pages_of_a_tournament():
    shown = Projection([[], []], [[]], 0, 0, [], ["winners", "losers"])
    assert [shown.at(turn) for turn in range(7)] == [0, 1, "winners", 2, 3, "losers", 4]
