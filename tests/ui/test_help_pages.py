from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from console.ui.help import HelpWindow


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
