"""What counts as a name, and when two names are the same."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from console.errors import Refusal
from console.words import did_you_mean

T = TypeVar("T")

MAX_LENGTH = 64
_WITHOUT_STROKE = str.maketrans("øłđħ\u0131", "oldhi")  # Unicode does not take these letters apart
# Cyrillic letters, and then Greek ones.
_DRAWN_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсхуіјѕкΑΒΕΖΗΙΚΜΝΟΡΤΥΧαοινκ", "ABEKMHOPCTXYIJSaeopcxyijskABEZHIKMNOPTYXaoivk"
)
_STANDS_FOR = str.maketrans("01l!|34@5$7", "oiiiieaasst")

# Unicode's default ignorable code points, which are drawn as nothing, and the marks of an annotation.
_UNSEEN = (
    "[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Fillers that are drawn as a gap, and the two noncharacters that an export has to write as a space.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159\ufffe\uffff]")

_EMOJI = "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2190-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
# From Arabic to Myanmar, with the scripts of India between them; then Khmer and Mongolian.
_JOINING_SCRIPT = "[\u0620-\u109f\u1780-\u17ff\u1820-\u18af]"
_IDEOGRAPH = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
# The flags of England, Scotland and Wales differ only in unseen letters, so those count in a comparison too.
_FLAG = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
_SHAPING = (
    f"{_EMOJI}[\ufe0e\ufe0f]?(?:\u200d(?={_EMOJI}))?",
    "[0-9#*]\ufe0f\u20e3",  # a keycap
    f"{_JOINING_SCRIPT}[\u200c\u200d\u180b-\u180f]",
    f"{_IDEOGRAPH}[\ufe00-\ufe02\U000e0100-\U000e01ef]",
)
_UNSEEN_AND_NEEDLESS = re.compile(f"({_FLAG}|{'|'.join(_SHAPING)})|{_UNSEEN}")
_UNSEEN_BUT_FLAGS = re.compile(f"({_FLAG})|{_UNSEEN}")


def tidy(text: str) -> str:
    """As it is stored and shown. What cannot be seen stays only where it shapes a letter or an emoji."""
    return _without(_UNSEEN_AND_NEEDLESS, text)


def name_key(text: str) -> str:
    """Names are compared without case, stray spaces or anything that cannot be seen."""
    return _without(_UNSEEN_BUT_FLAGS, text).casefold()


def _without(unseen: re.Pattern[str], text: str) -> str:
    """The pattern's group is what to keep."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", unseen.sub(r"\1", _BLANK.sub(" ", text)))
    return " ".join(text.split())


def search_key(text: str) -> str:
    """A search also overlooks accents, so that "lucia" finds Lucía."""
    key = name_key(text)
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFKD", key).translate(_WITHOUT_STROKE)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def likeness(text: str) -> str:
    """What a name looks like at a glance, so that "Ana", "4nna", "A_n_a" and "Ana 2" are alike."""
    bare = re.sub(r"[\W_]*\d*[\W_]*$", "", tidy(text)) or tidy(text)
    letters = search_key(bare.translate(_DRAWN_AS_LATIN)).translate(_STANDS_FOR)
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[\W_]", "", letters)) or name_key(text)


def called(name: str, known: Iterable[tuple[str, T]], missing: str) -> T:
    """The first of the things, each given with its name. `missing` is the refusal, and gets a suggestion."""
    known, wanted = list(known), name_key(name)
    for own, thing in known:
        if name_key(own) == wanted:
            return thing
    raise Refusal(missing + did_you_mean(name, (own for own, _ in known)))


def valid_name(text: str, of: str = "player") -> str:
    name = tidy(text)
    if not name:
        raise Refusal(f"A {of}'s name cannot be empty.")
    if len(name) > MAX_LENGTH:
        raise Refusal(f"A {of}'s name can have {MAX_LENGTH} characters at most; this one has {len(name):,}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal(f"A {of}'s name cannot hold control characters: {name!a}.")
    return name
