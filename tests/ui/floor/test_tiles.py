"""A view that keeps pictures must look as if it had painted everything afresh."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from console.desk.floor import presence
from console.errors import Refusal
from console.ui.kit.tiles import Tiles
from tests.desk.walk import Walker
from tests.evening import six_players


def afresh(self, painter, key, rect, look, paint, draw=Tiles.draw):
    draw(Tiles(self._background), painter, key, rect, look, paint)


@pytest.mark.parametrize("screen", ["floor", "players"])
def test_no_action_leaves_a_stale_picture(window, session, desk, clock, monkeypatch, screen):
    session.scheduler.pause()
    six_players(desk)
    presence.arrive(desk, [f"Player {number}" for number in range(6)])
    page, rng = window.open_screen(screen), random.Random(5)
    views = (page.pool, page.board) if screen == "floor" else (page.grid,)
    for step in range(45):
        walker = Walker(desk, rng)
        steps = walker.presence(coin := rng.random() < 0.5) | walker.roster(coin)
        steps |= walker.games(coin) if screen == "floor" else {}
        try:
            rng.choices(list(steps), list(steps.values()))[0]()
        except Refusal:
            continue
        clock.advance(40)
        session.refresh()
        for view in views:
            if rng.random() < 0.3:
                view.setCurrentIndex(view.model().index(rng.randrange(4), 0))
            QApplication.processEvents()
            kept = view.viewport().grab().toImage()
            with monkeypatch.context() as patched:
                patched.setattr(Tiles, "draw", afresh)
                assert view.viewport().grab().toImage() == kept, step
