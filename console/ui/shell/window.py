"""The main window: a frame, with its menus."""

from console.system import folders
from console.ui.session import Session
from console.ui.shell.folder_bar import FolderBar
from console.ui.shell.frame import Frame
from console.ui.shell.menus import Menus
from console.ui.shell.program import Program
from console.ui.shell.trouble_bar import TroubleBar


class MainWindow(Frame):
    def __init__(self, program: Program, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.menus = Menus(self, program)
        self.trouble_bar = TroubleBar(session, program)
        self.add_strip(self.trouble_bar)
        if warning := folders.warning_for(session.desk.store.path):
            self.add_strip(FolderBar(warning))
        self.closed.connect(lambda: program.forget(self))
        self.open_screen(self.screen_key)
