"""The manual and the program's own sentences write a path as "Menu > Item", and each one leads somewhere."""

import ast
import re

from PySide6.QtWidgets import QLabel

from console.paths import resource
from console.ui.kit.tabs import ScreenTabs
from console.ui.shell.screens import DESTINATIONS
from tests.support import ROOT

STARTS = "|".join(["File", "Edit", "View", "Connect", "Help", *(place.title for place in DESTINATIONS)])
IN_WINDOWS = {"Settings > Apps"}
BOLD = re.compile(r"\*\*([^*]+)\*\*")
PAGES = {
    page.name: " ".join(page.read_text(encoding="utf-8").split())
    for page in [ROOT / "README.md", *resource("manual").glob("*.md")]
}


def menu_paths(action, *above):
    path = (*above, action.text().replace("&", ""))
    yield path
    if menu := action.menu():
        menu.aboutToShow.emit()
        for item in menu.actions():
            yield from menu_paths(item, *path)


def real_paths(window):
    """Through the menus; and from a screen to a tab, and on to that tab's commands and fields."""
    found = {path for menu in window.menuBar().actions() for path in menu_paths(menu)}
    for place in DESTINATIONS:
        screen = window.open_screen(place.key)
        on_every_tab = []
        tabs = screen.findChild(ScreenTabs)
        for title in tabs.titles if tabs else []:
            page = tabs.open(title)
            found.add((place.title, title))
            found |= {(place.title, title, field.text()) for field in page.findChildren(QLabel)}
            commands = {path for action in filter(None, screen.commands()) for path in menu_paths(action)}
            found |= {(place.title, title, *path) for path in commands}
            on_every_tab.append(commands)
        here = {path for action in filter(None, screen.commands()) for path in menu_paths(action)}
        found |= {(place.title, *path) for path in here.intersection(*on_every_tab)}
    return {" > ".join(path) for path in found if len(path) > 1}


def sentences():
    for module in (ROOT / "console").rglob("*.py"):
        if re.search(rf"(?:{STARTS})(?: >| ›|,) [A-Z]", source := module.read_text(encoding="utf-8")):
            texts = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
            yield from (text for text in texts if isinstance(text, str))
    for script in resource("web").glob("*.js"):
        yield from script.read_text(encoding="utf-8").splitlines()


def test_every_path_leads_somewhere_in_the_window(window):
    window.open_screen("passes").open_example()  # its menu is longer with a pass on show
    real = real_paths(window)
    written = {bold for text in PAGES.values() for bold in BOLD.findall(text) if " > " in bold}
    assert {"File > Import…", "Rules > Juggler > Start short after"} <= written
    assert written - real - IN_WINDOWS == set()

    said = {rest for text in sentences() for rest in re.findall(rf"\b(?:{STARTS}) > .*", text)}
    assert "Rules > Rule sets." in said
    assert {rest for rest in said if not rest.startswith(tuple(real))} == set()


def test_no_path_is_written_another_way():
    other_way = re.compile(rf"\b(?:{STARTS}) [›→] [A-Z]\w*|(?:\*|under |in )(?:{STARTS}), (?!Ctrl)[A-Z]\w*")
    assert [slip for text in [*PAGES.values(), *sentences()] for slip in other_way.findall(text)] == []
    outside_bold = {name: BOLD.sub("", text) for name, text in PAGES.items()}
    assert [name for name, text in outside_bold.items() if re.search(rf"\b(?:{STARTS}) > ", text)] == []
