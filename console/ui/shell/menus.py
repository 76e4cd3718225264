"""The menu bar, and the actions that work on every screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from console import __version__
from console.desk import undo
from console.desk.core.action import Desk
from console.errors import Refusal
from console.ui.kit.dialogs import Message
from console.ui.kit.text import caption, tip
from console.ui.kit.widgets import Steady, add_item, fill_menu, icon_button, live_menu, make_action
from console.ui.shell import catalogue, transfer_menu
from console.ui.shell.activity import ActivityLog
from console.ui.shell.discord_menu import DiscordMenu
from console.ui.shell.finder import Finder
from console.ui.shell.frame import Frame
from console.ui.shell.help import HelpWindow
from console.ui.shell.lan_menu import LanMenu
from console.ui.shell.program import Program

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
LABEL_LIMIT = 60


class Menus(QObject):
    def __init__(self, window: Frame, program: Program) -> None:
        super().__init__(window)
        self._window, self._program = window, program
        self._help: HelpWindow | None = None
        self._finder: Finder | None = None
        session = window.session
        action = partial(make_action, window)
        self.undo = action("Undo", lambda: self._turn(undo.next_undo), "undo", "Ctrl+Z")
        self.redo = action("Redo", lambda: self._turn(undo.next_redo), "redo", ["Ctrl+Shift+Z", "Ctrl+Y"])
        activity = action(
            "Activity log…", lambda: ActivityLog(window, session).show(), "history", "Ctrl+Shift+A"
        )
        self.finder = action("Find a player or action…", self._find, "magnify", "Ctrl+K")
        demo = action("Try the demo", program.open_demo, "play-circle-outline")
        session.demo_requested.connect(demo.trigger)

        self.file = self._menu(
            "&File",
            action("New league…", lambda: program.ask_new(window), keys="Ctrl+Shift+N"),
            action("Open…", lambda: program.ask_open(window), "folder-open-outline", "Ctrl+O"),
            live_menu(window, "Open recent", self._fill_recent).menuAction(),
        )
        self._menu("&Edit", self.undo, self.redo, None, activity, self.finder)
        themes = live_menu(window, "Theme", self._fill_themes).menuAction()
        self.view = self._menu("&View", *window.destinations.values(), None, themes)
        self._screen_menu = live_menu(window, "", lambda menu: fill_menu(menu, *self._screen_commands()))
        window.menuBar().addMenu(self._screen_menu)
        transfer_menu.install(window, program, self.file)
        DiscordMenu(window, LanMenu(window).menu)
        fill_menu(self.file, None, action("Quit", program.quit, keys="Ctrl+Q"))
        self._menu(
            "&Help",
            action("Help for this screen", self._help_here, "help-circle-outline", "F1"),
            action("Manual", lambda: self.show_help("index")),
            demo,
            None,
            action("About", self._about),
        )
        for each in (self.undo, self.redo, activity, self.finder):
            window.statusBar().addPermanentWidget(Steady(icon_button(each), fixed=True))
        window.screen_opened.connect(self._follow_screen)
        session.changed.connect(self._follow_history)
        self._follow_history()

    def _follow_screen(self, title: str) -> None:
        others = (menu for menu in self._window.menuBar().actions() if menu.menu() is not self._screen_menu)
        taken = {menu.text().partition("&")[2][:1].casefold() for menu in others}
        free = next(place for place, letter in enumerate(title) if letter.casefold() not in taken)
        self._screen_menu.setTitle(f"{title[:free]}&{title[free:]}")

    def show_help(self, page: str) -> None:
        self._help = self._help or HelpWindow(self._window)
        self._help.open_page(page)

    def _menu(self, title: str, *actions: QAction | None) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        fill_menu(menu, *actions)
        return menu

    def _turn(self, find: Callable[[Desk], undo.Activity | None]) -> None:
        session = self._window.session
        try:
            session.turn(find(session.desk))
        except Refusal as refusal:
            session.refused.emit(str(refusal))

    def _screen_commands(self) -> list[QAction | None]:
        return self._window.screen_for(self._window.screen_key).commands()

    def _find(self) -> None:
        window = self._window
        here = [action for action in self._screen_commands() if action]
        floor = [action for action in window.screen_for("floor").commands() if action]
        themes = {f"Theme: {title}": partial(self._program.set_theme, name) for name, title in THEMES.items()}
        at_hand = [*here, *window.actions(), *floor]
        self._finder = self._finder or Finder(window, window.session)
        self._finder.offer(at_hand, themes, catalogue.everywhere(window, at_hand))

    def _help_here(self) -> None:
        key = self._window.screen_key
        self.show_help(self._window.screen_for(key).help_page() or key)

    def _about(self) -> None:
        text = f"Version {__version__}\n\nThis league: {self._window.session.desk.store.path}"
        Message(self._window, "Juggler Console", text).open()

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self._program.recent():
            add_item(
                menu,
                str(path),
                partial(self._program.open, path),
                path != self._window.session.desk.store.path,
            )
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _fill_themes(self, menu: QMenu) -> None:
        for name, title in THEMES.items():
            item = add_item(menu, title, partial(self._program.set_theme, name))
            item.setCheckable(True)
            item.setChecked(name == self._program.theme)

    def _follow_history(self) -> None:
        desk = self._window.session.desk
        with desk.reading():
            turns = (self.undo, "Undo", undo.next_undo(desk)), (self.redo, "Redo", undo.next_redo(desk))
        for action, verb, found in turns:
            text = f"{verb}: {found.label}" if found else verb
            action.setText(caption(text if len(text) <= LABEL_LIMIT else text[: LABEL_LIMIT - 1] + "…"))
            action.setToolTip(tip(text))
            action.setEnabled(found is not None)
