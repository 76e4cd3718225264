"""The manual, shown inside the program."""

import functools
import re
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QTextEdit, QWidget

from console.paths import resource
from console.ui.kit import theme
from console.ui.kit.dialogs import size_to
from console.ui.kit.widgets import PAGE, column, holder, label, make_action, named, row, search_box
from console.words import count

SHORTEST_SEARCH = 3
PICTURE_WIDTH = 600  # what the window has room for on the smallest screen
_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\.md\)")


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Juggler Console manual")
        size_to(self, 1040, 700)
        self.search = search_box("Search the manual")
        self.contents = named(QListWidget(), "Pages")
        self.pages = {"index": QListWidgetItem("Contents", self.contents)}
        self._headings: list[QListWidgetItem] = []
        self._list_pages()
        self.contents.setSpacing(2)
        self.found = label(role="hint", wrap=True)
        self.browser = named(_Browser(openLinks=False), "Page")
        side = holder(column(self.search, self.found, self.contents))
        side.setFixedWidth(220)
        self.setLayout(row(side, self.browser, spacing=12, margins=PAGE))
        self.found.hide()
        make_action(self, "Search", self.search.setFocus, keys="Ctrl+F")
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._next_match)
        self.contents.currentRowChanged.connect(self._load)
        self.browser.anchorClicked.connect(self._follow)
        theme.events.changed.connect(self._load)

    @property
    def page(self) -> str:
        current = self.contents.currentItem()
        return next((page for page, item in self.pages.items() if item is current), "index")

    @property
    def _wanted(self) -> str:
        typed = self.search.text().strip().casefold()
        return typed if len(typed) >= SHORTEST_SEARCH else ""

    def open_page(self, address: str) -> None:
        """A page, as "lab", or one of its headings, as "lab#career"."""
        page, _, anchor = address.partition("#")
        self.search.clear()
        self.contents.setCurrentItem(self.pages.get(page, self.pages["index"]))
        self.show()
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()
        self.browser.scroll_to_heading(anchor)

    def _list_pages(self) -> None:
        """In the order of the index, under its headings."""
        for part in _source("index").split("\n## ")[1:]:
            heading = QListWidgetItem(part.partition("\n")[0].upper(), self.contents)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font(11, strong=True))
            heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            heading.setSizeHint(QSize(0, 34))
            self._headings.append(heading)
            for title, page in _LINK.findall(part):
                self.pages[page] = QListWidgetItem(title, self.contents)

    def _load(self) -> None:
        self.browser.show_markdown(_source(self.page))
        self.browser.mark(self._wanted)

    def _narrow(self) -> None:
        """Lists only the pages that have the words, and shows the one that has them most often."""
        counts = {page: _words_of(page).count(self._wanted) for page in self.pages}
        for page, item in self.pages.items():
            item.setHidden(not counts[page])
        for heading in self._headings:
            heading.setHidden(bool(self._wanted))
        pages = sum(map(bool, counts.values()))
        self.found.setText(
            f"On {count(pages, 'page')}. Enter finds the next." if pages else "No page says that."
        )
        self.found.setVisible(bool(self._wanted))
        if self._wanted and pages:
            self.contents.setCurrentItem(self.pages[max(counts, key=counts.__getitem__)])
        self.browser.mark(self._wanted)

    def _next_match(self) -> None:
        if self._wanted and not self.browser.find(self._wanted):
            here, rows = self.contents.currentRow(), self.contents.count()
            ahead = ((here + step) % rows for step in range(1, rows + 1))
            self.contents.setCurrentRow(next((n for n in ahead if not self.contents.isRowHidden(n)), here))
            self.browser.mark(self._wanted)

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            page = link.path().removesuffix(".md") or self.page
            self.open_page(f"{page}#{link.fragment()}")


def _source(page: str) -> str:
    return resource("manual", f"{page}.md").read_text(encoding="utf-8")


@functools.cache
def _words_of(page: str) -> str:
    document = QTextDocument()
    document.setMarkdown(_source(page))
    return document.toPlainText().casefold()


class _Browser(QTextBrowser):
    def show_markdown(self, text: str) -> None:
        """Qt's Markdown comes without any spacing or table style, so both are added."""
        document = self.document()
        document.setDocumentMargin(20)
        self.setMarkdown(text)
        together = QTextCursor(document)
        together.beginEditBlock()  # or the page is laid out again for each paragraph
        block = document.begin()
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(20 if block.position() else 0)
                shape.setBottomMargin(8)
            elif _is_code(shape):
                shape.setBackground(theme.colour("raised"))
                shape.setBottomMargin(0 if _is_code(block.next().blockFormat()) else 10)
            elif not cursor.currentTable():
                shape.setLineHeight(3, shape.LineHeightTypes.LineDistanceHeight.value)
                shape.setBottomMargin(4 if block.textList() and block.next().textList() else 10)
            cursor.setBlockFormat(shape)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        together.endEditBlock()
        self.verticalScrollBar().setValue(0)

    def mark(self, words: str) -> None:
        """Tints them wherever they stand, and goes to the first place."""
        marks, cursor = [], self.document().find(words)
        while not cursor.isNull():
            marks.append(QTextEdit.ExtraSelection())
            marks[-1].cursor = cursor
            marks[-1].format.setBackground(theme.tint(theme.colour("warning"), 0.3))
            cursor = self.document().find(words, cursor)
        self.setExtraSelections(marks)
        if marks:
            self.setTextCursor(marks[0].cursor)

    def scroll_to_heading(self, anchor: str) -> None:
        block = self.document().begin()
        while anchor and block.isValid():
            slug = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and slug == anchor:
                self.verticalScrollBar().setValue(
                    round(self.document().documentLayout().blockBoundingRect(block).top())
                )
                return
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        picture = QImage(str(resource("manual", QUrl(name).path())))
        if picture.width() > PICTURE_WIDTH:
            ratio = self.devicePixelRatioF()
            picture = picture.scaledToWidth(
                round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(ratio)
        return picture


def _is_code(shape: QTextBlockFormat) -> bool:
    return shape.nonBreakableLines() or shape.hasProperty(shape.Property.BlockCodeLanguage)


def _style_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorderCollapse(True)
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(theme.colour("border"))
    shape.setCellSpacing(0)
    shape.setCellPadding(6)
    shape.setTopMargin(8)
    shape.setBottomMargin(12)
    table.setFormat(shape)
