"""An event's recap, to look at, print, save and paste."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from console.desk.events import recap
from console.errors import Refusal
from console.files.export import recap as documents
from console.files.export.recap import Recap
from console.files.saving import save
from console.ui.event.page import EventPage
from console.ui.event_box import EventBox
from console.ui.kit import paper
from console.ui.kit.dialogs import choose_target
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.widgets import ActionButton, column, holder, make_action, named, row
from console.ui.session import Session

FORMATS = ("Web page (*.html)", "PDF (*.pdf)", "Text (*.txt)")
PAPER_WIDTH, MARGIN_MM = 860, 14


class RecapPage(EventPage):
    def __init__(self, session: Session, box: EventBox) -> None:
        super().__init__(session, box)
        self.shown: Recap | None = None
        self.print_out = make_action(self, "Print", self._print, "printer-outline", "Ctrl+P")
        self.save = make_action(self, "Save as web page or PDF…", self._choose_file, "content-save-outline")
        self.copy = make_action(self, "Copy as text", self._copy, "content-copy")
        self.paper = named(QTextBrowser(), "Recap")
        self.paper.setStyleSheet("QTextBrowser { background: white }")  # it is paper in the dark theme too
        self.paper.setMaximumWidth(PAPER_WIDTH)
        self.paper.document().setDocumentMargin(28)
        buttons = column(*map(ActionButton, self.actions()), None)
        advice = "The champions, the standings and the highlights appear here once an event has a result."
        self.content = OrEmpty(
            holder(row(None, (self.paper, 100), buttons, None, spacing=12)),
            EmptyState("newspaper-variant-outline", "Nothing to tell yet", advice),
        )
        self.setLayout(column(self.content))
        self.setFocusProxy(self.paper)

    def refresh(self) -> None:
        event = self.box.chosen
        fresh = recap.of_event(self.session.desk, event) if event else None
        if fresh and fresh != self.shown:
            scrolled = self.paper.verticalScrollBar().value()
            self.paper.setHtml(documents.page(fresh, for_browser=False))
            self.paper.verticalScrollBar().setValue(scrolled)
        self.shown = fresh
        worth_telling = bool(fresh and (fresh.standings or fresh.brackets))
        self.content.show_content(worth_telling)
        for action in self.actions():
            action.setEnabled(worth_telling)

    def write(self, path: Path) -> None:
        assert self.shown is not None
        try:
            if path.suffix.lower() == ".pdf":
                save(path, paper.pdf(self.shown.name, partial(print_on, shown=self.shown)))
            else:
                documents.write(path, self.shown)
        except Refusal as refusal:
            self.session.refused.emit(str(refusal))
        else:
            self.session.told.emit(f"Saved the recap as {path}")

    def _choose_file(self) -> None:
        if self.shown:
            choose_target(self, "Save the recap", FORMATS, self.shown.name.replace(".", ""), self.write)

    def _copy(self) -> None:
        if self.shown:
            QGuiApplication.clipboard().setText(documents.text(self.shown))
            self.session.told.emit("Copied the recap")

    def _print(self) -> None:
        if shown := self.shown:
            paper.ask_to_print(self, shown.name, partial(print_on, shown=shown))


def print_on(device: QPagedPaintDevice, shown: Recap) -> None:
    device.setPageMargins(QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    document = QTextDocument()
    document.setHtml(documents.page(shown, for_browser=False))
    document.setPageSize(device.pageLayout().paintRectPixels(paper.PAGE_DPI).size().toSizeF())
    document.print_(device)
