"""Reads a published site as its visitors would."""

import html
import re

MARKUP, LONG = '"><img src=x onerror=alert(1)>', "W" * 40


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*") if p.is_file()}


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.read_text("utf-8"))).split())
