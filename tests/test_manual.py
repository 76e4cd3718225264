import re

import pytest

from console.cli.main import COMMANDS
from console.paths import resource
from tests.support import ROOT

MANUAL = resource("manual")
PAGES = sorted(MANUAL.glob("*.md"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_index_lists_every_page():
    assert {"index.md", *links(MANUAL / "index.md")} == {page.name for page in PAGES}


def test_every_command_is_described():
    text = (MANUAL / "command-line.md").read_text(encoding="utf-8")
    assert [command for command in COMMANDS if f"| `{command}" not in text] == []
