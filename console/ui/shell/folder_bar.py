"""Warns, above every screen, of a league that is kept where it can be damaged."""

from PySide6.QtWidgets import QFrame

from console.ui.kit.widgets import icon_button, label, make_action, row, styled


class FolderBar(QFrame):
    def __init__(self, warning: str) -> None:
        super().__init__()
        self.text = label(warning, wrap=True)
        hide = icon_button(make_action(self, "Hide this warning", self.hide, "close"))
        self.setLayout(row((self.text, 1), hide, margins=(18, 4, 12, 4)))
        self.setAccessibleName("Warning about the league's folder")
        styled(self, "trouble")
