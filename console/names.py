"""What counts as a name, and when two names are the same."""

import unicodedata

from console.errors import Refusal

MAX_LENGTH = 64
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))  # they come along with pasted text


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def name_key(text: str) -> str:
    """Names are compared without case or stray spaces."""
    return tidy(text).casefold()


def valid_name(text: str, of: str = "player") -> str:
    name = tidy(text)
    if not name:
        raise Refusal(f"A {of}'s name cannot be empty.")
    if len(name) > MAX_LENGTH:
        raise Refusal(f"A {of}'s name can have {MAX_LENGTH} characters at most; this one has {len(name):,}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal(f"A {of}'s name cannot hold control characters: {name!a}.")
    return name
