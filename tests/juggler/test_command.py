import json

import pytest

from console.lobby.codec import lobby_to_json
from tests.juggler.lobbies import example


@pytest.fixture
def path(tmp_path):
    lobby = lobby_to_json(example())
    gus = {"name": "Gus", "elo": 700, "preferences": {"1v1": "never", "ffa": "never", "coop": "never"}}
    path = tmp_path / "lobby.json"
    path.write_text(json.dumps({"battles": lobby["battles"], "players": [*lobby["players"], gus]}))
    return path


def test_json(juggler, path):
    answer = juggler("juggle", path, "--strategy", "classic", "--json").json
    assert answer["bins"] == {"Duel": ["Ana", "Bo"], "Melee": ["Cy", "Di", "Ed", "Flo"]}
    assert (
        answer["moves"][0].items()
        >= {"player": "Bo", "from": "Melee", "to": "Duel", "reason": "preferred"}.items()
    )
    assert list(answer["unseated"]) == ["Gus"]
    assert answer["seconds"] > 0
    assert "steps" not in answer


def test_the_steps_are_the_same_as_text_and_as_json(juggler, path):
    words = ("juggle", path, "--strategy", "classic", "--trace")
    steps, text = juggler(*words, "--json").json["steps"], juggler(*words).out
    assert len(steps) > 15
    assert all(step["sentence"] in text for step in steps)


def test_why(juggler, path):
    out = juggler("juggle", path, "--strategy", "classic", "--why", "Gus").out
    assert "What would seat Gus in Melee: setting FFA to ok." in out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"battle": "Duel"', '"battle": "Hall"', "unknown battle 'Hall'"), ("}]}", "", "cut off")],
)
def test_a_bad_file_is_named_with_the_cause(juggler, path, old, new, cause):
    path.write_text(path.read_text().replace(old, new))
    ran = juggler("juggle", path, "--json")
    assert (ran.status, ran.out) == (1, "")
    assert str(path) in ran.err
    assert cause in ran.err
