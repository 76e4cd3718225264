"""A view that keeps pictures must look as if it had painted everything afresh."""

import random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from console.desk.floor import presence
from console.errors import Refusal
from console.ui.kit.tiles import Tiles
from tests.desk.walk import Walker
from tests.evening import six_players


def afresh(self, painter, key, rect, look, paint, draw=Tiles.draw):
    draw(Tiles(self._background), painter, key, rect, look, paint)


def on_the_screen(widget):
    """Unlike `grab`, this paints nothing."""
    for _ in range(3):
        QApplication.processEvents()
    window = widget.window()
    area = QRect(widget.mapTo(window, QPoint()), widget.size())
    picture = window.screen().grabWindow(window.winId()).toImage().copy(area)
    assert (
        len({picture.pixel(x, 12) for x in range(picture.width())}) > 1
        or not widget.parent().model().rowCount()
    )
    return picture


@pytest.mark.parametrize("screen", ["floor", "players"])
def test_no_action_leaves_a_stale_picture(window, session, desk, clock, monkeypatch, screen):
    session.scheduler.pause()
    six_players(desk)
    presence.arrive(desk, [f"Player {number}" for number in range(6)])
    session._clock.stop()  # a tick would paint everything
    page, rng = window.open_screen(screen), random.Random(5)
    views = (page.pool, page.board) if screen == "floor" else (page.grid,)
    for step in range(45):
        walker = Walker(desk, rng)
        steps = walker.presence(coin := rng.random() < 0.5) | walker.roster(coin)
        steps |= walker.games(coin) if screen == "floor" else {}
        clock.advance(40)
        page.tick()
        QApplication.processEvents()
        try:
            rng.choices(list(steps), list(steps.values()))[0]()
        except Refusal:
            continue
        session.refresh()
        for view in views:
            if rng.random() < 0.3:
                view.setCurrentIndex(view.model().index(rng.randrange(4), 0))
            showing = on_the_screen(view.viewport())
            with monkeypatch.context() as patched:
                patched.setattr(Tiles, "draw", afresh)
                view.viewport().update()
                assert on_the_screen(view.viewport()) == showing, step
