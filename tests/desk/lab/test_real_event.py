"""The Lab on a league's own floor: a real event, queues and rule sets."""

from dataclasses import replace

import pytest

from console.desk.events import events
from console.desk.floor import games, presence
from console.desk.lab.real_event import read_event
from console.desk.lab.venue import read_venue
from console.desk.queues import settings as queue_settings
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.lobby import JugglerRules, State
from console.simulation import EveningSettings, play_evening
from tests.desk.queueing import LEVELS, enqueue, set_levels
from tests.evening import add_battle, arrive, category, ids

CALLED = EveningSettings(hours=1, arrival_minutes=0, seat_themselves=False)
CLASSIC = JugglerRules(strategy="classic")


def play_again(desk, rules=CLASSIC):
    venue, went = read_event(desk, events.find(desk))
    return play_evening(venue, CALLED, rules, CALLED.seed), went


def test_a_real_event_keeps_its_arrivals_breaks_departures_and_game_lengths(desk, clock):
    arrive(desk, "Ana")
    clock.advance(600)
    [bo] = arrive(desk, "Bo")
    table = add_battle(desk, "Duel", "1v1")
    for seconds in (900, 300):
        presence.move(desk, ids(desk, "Ana", "Bo"), table)
        clock.advance(60)
        games.start(desk, table)
        clock.advance(seconds)
        games.finish(desk, table, [1, 2])
        presence.set_state(desk, [bo], State.AWAY)
        clock.advance(1200)
        presence.set_state(desk, [bo], State.READY)
    presence.check_out(desk, ids(desk, "Ana", "Bo"))
    evening, went = play_again(desk)
    assert sorted(evening.waits) == [60, 60, 660, 1200, 1260]
    assert evening.playing_seconds == 2 * (900 + 300)
    assert went == "As it happened: 2 games, and a mean wait of 10.8 min."


def test_an_event_without_games_is_refused(desk):
    arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    with pytest.raises(Refusal, match="nothing to play again"):
        play_again(desk)


@pytest.fixture
def uneven(desk):
    """The rule set allows Ana against Bo only once its limit has widened, and never Cy."""
    category_setup.publish_rule_set(desk, category(desk, "1v1"), LEVELS)
    arrive(desk, "Ana", "Bo", "Cy")
    set_levels(desk, Ana=1, Bo=16, Cy=90)
    return add_battle(desk, "Duel", "1v1")


@pytest.mark.parametrize("rules", [None, CLASSIC], ids=["no juggler", "classic"])
def test_no_game_starts_against_the_rule_set(desk, uneven, rules):
    assert play_evening(read_venue(desk), CALLED, rules, 1).skill_gaps
    set_levels(desk, Bo=40)
    assert not play_evening(read_venue(desk), CALLED, rules, 1).skill_gaps


def test_a_queue_keeps_to_its_expansions_and_its_time_out(desk, uneven):
    queueing = replace(CALLED, queued_percent=100)
    evening = play_evening(read_venue(desk), queueing, CLASSIC, 1)
    assert (evening.waits[:2], evening.moves) == ([60 + 60, 60 + 60], 0)
    queue_settings.change(desk, category(desk, "1v1"), {"request_timeout": 30})
    evening = play_evening(read_venue(desk), queueing, CLASSIC, 1)
    assert evening.waits[:2] == [30 + 60, 30 + 60]
    assert evening.moves >= 2


def test_whoever_queued_at_a_real_event_queues_again_and_goes_before_the_juggler(desk, clock):
    arrive(desk, "Ana", "Bo")
    enqueue(desk, "1v1", "Cy", "Di")
    table = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, table)
    clock.advance(600)
    games.finish(desk, table, [1, 2])
    presence.check_out(desk, ids(desk, "Ana", "Bo", "Cy", "Di"))
    evening, _ = play_again(desk)
    assert (len(evening.skill_gaps), evening.moves) == (1, 0)
