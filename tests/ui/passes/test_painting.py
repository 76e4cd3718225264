from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from console.ui.passes.subjects.subject import Look, StepCard, StepChip
from console.ui.passes.views.board import ROOMIER_CHIPS, CardField, Emphasis
from console.ui.passes.views.painting import CHIP_HEIGHT, blank, draw_chip


def picture(name, remark, width):
    pixmap = blank(width, CHIP_HEIGHT, 1)
    with QPainter(pixmap) as painter:
        draw_chip(painter, QRect(0, 0, width, CHIP_HEIGHT), StepChip(name, figure=remark, look=Look.GHOST), 0)
    return pixmap.toImage()


def test_a_ghosts_remark_gives_way_to_its_name(window):
    assert picture("Player 35", "sits here", 110) == picture("Player 35", "", 110)
    assert picture("Player 35", "sits here", 200) != picture("Player 35", "", 200)


def test_a_lone_card_gives_its_names_the_room_that_there_is(window, qtbot):
    qtbot.addWidget(field := CardField("Battles", Emphasis()))
    field.resize(560, 400)
    field.show()
    chips = [StepChip(name) for name in ("FrostFox", "KiloZoë", "FrostMage", "FrostOwl")]
    field.show_cards([StepCard("Doubles", None, "", "", "muted", chips, 4, 4)])
    assert [grid.chip_width for grid in field.grids] == [max(ROOMIER_CHIPS)]
