from console.desk.core.action import editing
from console.desk.lab import model_advice
from console.desk.ladder import results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.setup import categories as category_setup
from console.ui.ladder import model_hint
from tests.evening import category
from tests.rating.games import league
from tests.ui.driving import PATIENCE


def play(desk, games):
    with editing(desk) as edit:
        players = roster.enrol(edit, [f"P{number}" for number in range(30)])
        new = [
            NewResult([[players[number]] for [number] in game.teams], game.ranks, game.at) for game in games
        ]
        results.insert(edit, category(desk, "1v1"), new)


def advice(desk):
    duels = categories.find(desk, "1v1")
    return model_advice.sentence(desk, duels), model_advice.is_due(desk, duels)


def test_the_ladder_finds_out_by_itself_and_leads_to_the_lab(desk, window, qtbot, monkeypatch):
    monkeypatch.setattr(model_hint, "PAUSE_MS", 0)
    play(desk, league(1, 600, drift=0.5, players=8))
    hint = window.open_screen("ladder").boards.hint
    qtbot.waitUntil(hint.isVisible, timeout=PATIENCE)
    assert hint.sentence.text().startswith("The adaptive model predicts your 1v1 games clearly better")
    hint.compare.trigger()
    lab = window.screen_for("lab").tabs
    assert lab.title == "Rating models"
    qtbot.waitUntil(lab.page(lab.title).adopt.isEnabled, timeout=PATIENCE)
    hint.dismiss.trigger()
    assert advice(desk) == ("", False)


def test_nothing_is_said_without_a_clear_gain_and_a_new_setting_asks_again(desk):
    games = league(1, 400)
    play(desk, games[:199])
    assert advice(desk) == ("", False)
    play(desk, games[199:])
    assert advice(desk) == ("", True)
    model_advice.check(desk, category(desk, "1v1"))
    assert advice(desk) == ("", False)
    category_setup.change_rating(desk, category(desk, "1v1"), {"beta": 4})
    assert advice(desk) == ("", True)
