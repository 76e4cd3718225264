import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest

from console.ui.shell.help import HelpWindow
from tests.ui.driving import dialog, reactivate


def blocks(document):
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def test_every_page_has_its_title_its_pictures_and_room_after_a_list(window):
    manual = HelpWindow(window)
    pictures, gaps = [], set()
    for page in manual.pages:
        manual.open_page(page)
        document = manual.browser.document()
        assert document.firstBlock().blockFormat().headingLevel() == 1, page
        for block in blocks(document):
            if block.textList() and not block.next().textList():
                gaps.add(block.blockFormat().bottomMargin())
        pictures += [shape.toImageFormat().name() for shape in document.allFormats() if shape.isImageFormat()]
    kind = QTextDocument.ResourceType.ImageResource.value
    assert pictures
    assert [name for name in pictures if manual.browser.loadResource(kind, QUrl(name)).isNull()] == []
    assert gaps == {10}
    manual.close()


def test_a_search_lists_the_pages_that_have_the_words_and_enter_visits_each(window):
    manual = HelpWindow(window)
    manual.open_page("index")

    def listed():
        return {page for page, item in manual.pages.items() if not item.isHidden()}

    QTest.keyClicks(manual.search, "Did not turn UP")
    assert "floor" in listed() < set(manual.pages) - {"ratings"}
    manual.search.setText("check in")
    visited = set()
    for _ in range(40):
        assert manual.browser.textCursor().selectedText().lower() == "check in"
        visited.add(manual.page)
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert len(visited) > 1
    assert visited == listed()
    manual.search.setText("zzzz")
    assert (listed(), manual.found.text()) == (set(), "No page says that.")
    manual.open_page("ladder")
    assert (manual.page, listed()) == ("ladder", set(manual.pages))
    manual.close()


def test_the_list_has_the_parts_of_the_index_and_the_arrows_pass_over_their_headings(window):
    manual = HelpWindow(window)
    manual.open_page("index")
    rows = [manual.contents.item(number).text() for number in range(3)]
    assert rows == ["Contents", "RUNNING AN EVENING", "A first evening"]
    QTest.keyClick(manual.contents, Qt.Key.Key_Down)
    assert manual.browser.document().firstBlock().text() == "A first evening"
    manual.close()


@pytest.mark.parametrize(
    ("key", "view", "heading"),
    [
        ("lab", "Career", "Career"),
        ("ladder", "Challenges", "Challenges"),
        ("passes", "Timeline", "Look back on an event"),
    ],
)
def test_f1_scrolls_to_the_part_about_what_is_showing(window, key, view, heading):
    screen = window.open_screen(key)
    next(action for action in filter(None, screen.commands()) if action.text() == view).trigger()
    reactivate(window)
    QTest.keyClick(window, Qt.Key.Key_F1)
    manual = dialog(window, HelpWindow)
    browser = manual.browser
    [block] = [block for block in blocks(browser.document()) if block.text() == heading]
    assert browser.verticalScrollBar().value() > 0
    assert browser.viewport().rect().intersects(browser.cursorRect(QTextCursor(block)))
    manual.close()
