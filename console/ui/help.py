"""The manual, shown inside the program."""

import re
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from console.paths import resource
from console.ui.kit import theme
from console.ui.kit.widgets import PAGE, named, row

PICTURE_WIDTH = 700
_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\.md\)")


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Juggler Console manual")
        self.resize(1040, 700)
        index = resource("manual", "index.md").read_text(encoding="utf-8")
        self.pages = {"index": "Contents"} | {page: title for title, page in _LINK.findall(index)}
        self.contents = named(QListWidget(), "Pages")
        self.contents.addItems(list(self.pages.values()))
        self.contents.setFixedWidth(220)
        self.contents.setSpacing(2)
        self.browser = named(_Browser(openLinks=False), "Page")
        self.setLayout(row(self.contents, self.browser, spacing=12, margins=PAGE))
        self.contents.currentRowChanged.connect(self._load)
        self.browser.anchorClicked.connect(self._follow)
        theme.events.changed.connect(self._load)

    @property
    def page(self) -> str:
        return list(self.pages)[max(0, self.contents.currentRow())]

    def open_page(self, page: str) -> None:
        self.contents.setCurrentRow(list(self.pages).index(page) if page in self.pages else 0)
        self.show()
        self.raise_()

    def _load(self) -> None:
        self.browser.show_markdown(resource("manual", f"{self.page}.md").read_text(encoding="utf-8"))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.open_page(link.path().removesuffix(".md") or self.page)
            self.browser.scroll_to_heading(link.fragment())


class _Browser(QTextBrowser):
    def show_markdown(self, text: str) -> None:
        """Qt's Markdown comes without any spacing or table style, so both are added."""
        document = self.document()
        document.setDocumentMargin(20)
        self.setMarkdown(text)
        block = document.begin()
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(20 if block.position() else 0)
                shape.setBottomMargin(8)
            elif shape.nonBreakableLines() or shape.hasProperty(shape.Property.BlockCodeLanguage):
                shape.setBackground(theme.colour("raised"))
            elif not cursor.currentTable():
                shape.setLineHeight(3, shape.LineHeightTypes.LineDistanceHeight.value)
                shape.setBottomMargin(4 if block.textList() and block.next().textList() else 10)
            cursor.setBlockFormat(shape)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        self.verticalScrollBar().setValue(0)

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
