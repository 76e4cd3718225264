import json
from dataclasses import replace

import pytest

from console.juggler import juggle
from console.juggler import ways_out as engine
from console.juggler.ways_out import ways_out
from console.lobby import Battle, State
from tests.juggler.lobbies import crowd, example, lobby_of, player
from tests.support import case


def offered(lobby):
    return [(way.sentence, way.price) for way in ways_out(lobby, juggle(lobby))]


@pytest.mark.parametrize("costly", case("lobbies/costly-guarantee.json"))
def test_the_sitter_named_seats_as_many_as_was_said_once_pinned(juggler, tmp_path, costly):
    path = tmp_path / "lobby.json"
    path.write_text(json.dumps(costly["lobby"]))
    [way] = [way for way in juggler("juggle", path, "--json").json["ways_out"] if "stayed" in way["sentence"]]
    assert way["seated"] == costly["seated_with_one_pin"]
    players = [
        each | {"movable": f"if {each['name']} " not in way["sentence"]}
        for each in costly["lobby"]["players"]
    ]
    path.write_text(json.dumps(costly["lobby"] | {"players": players}))
    assert sum(map(len, juggler("juggle", path, "--json").json["bins"].values())) == way["seated"]


def test_nothing_is_offered_when_everybody_plays():
    assert offered(example()) == []


@pytest.mark.parametrize(("waited", "change"), [(0, "start with 3"), (300, "start short with 3")])
def test_a_smaller_game_is_for_long_waiters_if_there_are_any(waited, change):
    lobby = lobby_of([Battle("Melee", "ffa")], crowd("P", 3, likes="ffa=ok", waited=waited))
    assert offered(lobby) == [
        (
            f"3 could play, not 0, if FFA could {change}.",
            "The price: FFA keeps that size until you change it under Rules > Categories.",
        )
    ]


def test_one_more_battle_is_offered_only_where_there_are_stations_for_it():
    table = Battle("Table 1", "1v1", running=True, stations="PCs")
    players = [*crowd("P", 2, "Table 1", state=State.PLAYING), *crowd("W", 2)]
    assert offered(lobby_of([table], players, {"PCs": 4})) == [
        (
            "2 could play, not 0, if there were one more 1v1 battle.",
            "The price: Table 2 is added, and needs a place to play.",
        )
    ]
    assert offered(lobby_of([table], players, {"PCs": 3})) == []


def test_nobody_is_held_in_a_game_that_they_have_set_to_never():
    players = [*crowd("P", 3, "Melee", "ffa=ok"), player("Ana", battle="Melee", likes="1v1=ok")]
    assert not [each for each, _ in offered(lobby_of([Battle("Melee", "ffa")], players)) if "stayed" in each]


def test_a_large_lobby_gets_few_trials(monkeypatch):
    trials = []
    monkeypatch.setattr(engine, "juggle", lambda lobby: trials.append(lobby) or juggle(lobby))
    duels = [Battle(f"Duel {n}", "1v1") for n in range(100)]
    sitters = [replace(each, battle=f"Duel {n // 2}") for n, each in enumerate(crowd("P", 200))]
    assert offered(lobby_of(duels, [*sitters, *crowd("W", 101)])) == []
    assert len(trials) == 2
