"""Turns what the desk says about a player into what their phone says to them.

The desk and the engines write each sentence once, for the operator. Here the player becomes "you", and the
operator's terms give way to plain ones.
"""

import functools
import re

_VERBS = {"is": "are", "was": "were", "has": "have", "likes": "like", "stays": "stay", "leaves": "leave"}
# The name must stand between such words, so that Ana is not found in "Ana Lee" or in "Big Ana".
_BEFORE_SUBJECT = r"^|[,:;.] |\b(?:after|and|as|because|that|was) "
_BEFORE_OBJECT = r"\b(?:between|for|from|invited|made|of|take|to|with) "
_AFTER = r"(?=$|[,.;:]| (?:and|are|can|cannot|could|did|had|in|lapsed|late|play|refused|to|too)\b)"

_PLAIN = (
    (r"Record its result, or stop it, first\.", "That game has to end first."),
    (r", and so takes no part in the pass", ""),
    (r"the juggler manages no (.+?) battle", r"the host fills the \1 battles by hand"),
    (r"which the juggler does not manage", "which the host fills by hand"),
    (r"the party of [^;]+? (?:is|are) too far in rating", "your party is too far in rating"),
    (r"the party of [^;]+? (?:has|have) just left", "your party has just left"),
    (r"the party of [^;]+? (?:has|have) a tournament match", "your party has a tournament match"),
    (r"the party of [^;]+? can never", "your party can never"),
    (r"every managed ", "every "),
    (r"\b(is|are) pinned", r"\1 held in place by the host"),
    (r"(?:is|are) in the cooldown after a move for another", "cannot be moved again for"),
    (r"had no place to give at priority [^;]+? turn", "went to others first"),
    (r"the immovable players", "those already seated"),
    (r" \(gap \d+, limit [^)]*\)", ""),
    (
        r"no better seating (?:within the rules )?was found that opens (.+?)(?=[;.]$|; )",
        r"no game came together in \1",
    ),
    (r"no better seating was found without (.+?)(?=[;.]$|; )", r"\1 was chosen"),
    (r"makes the game [\d,]+ points? better for repeats and evenness", "makes a fresher or more even game"),
    (r"no better seating was found with (.+?) in ", r"no game came together for \1 in "),
    (r"That ticket has ended\.", "You are no longer in that queue."),
    (r"That challenge is not this player's", "That challenge is not yours"),
    (r"cannot challenge themselves", "cannot challenge yourself"),
    (r"(were waiting), and likes\b", r"\1, and like"),
    (r"(You have no game), and leaves\b", r"\1, and left"),
    (r"(were waiting), and is\b", r"\1, and are"),
)
# A move's reason was written before the move, and is read after it.
_PAST = (
    (r"^it is \w+ short", "it needed more players"),
    (r"\bis (already running|short of players|left short)", r"was \1"),
    (r"\bis not playing", "was not playing"),
    (r"\bhas (no s|too few|more players)", r"had \1"),
    (r"\bare (free|regrouped|taken)", r"were \1"),
    (r"\bhas waited", "had waited"),
    (r"\bdoes not go ahead", "did not go ahead"),
    (r"^it frees a seat", "it freed a seat"),
    (r"\bwould make\b", "would have made"),
)


@functools.lru_cache(maxsize=2000)
def to_player(sentence: str, name: str) -> str:
    """'Ana has set FFA to never.' becomes 'You have set FFA to never.'"""
    return _rewritten(_as_you(sentence, name), _PLAIN)


@functools.lru_cache(maxsize=2000)
def reason_for_seat(because: str, name: str) -> str:
    """From the clause that completes "Because ..."."""
    return to_player(f"Because: {_rewritten(because, _PAST)}.", name).replace(":", "", 1)


def _as_you(sentence: str, name: str) -> str:
    def you(found: re.Match[str]) -> str:
        subject, other, verb, possessive = found.groups()
        word = "your" if possessive else "you"
        if verb:  # in "Bo's challenge to Ana is over", it is not Ana's verb
            word += f" {verb if other else _VERBS[verb]}"
        return (other or subject) + (word[0].upper() + word[1:] if subject in ("", ". ") else word)

    if name not in sentence:
        return sentence
    follows = rf"(?: ({'|'.join(_VERBS)})\b|('s)(?= (?:party|challenge|turn)\b)|{_AFTER})"
    return re.sub(f"(?:({_BEFORE_SUBJECT})|({_BEFORE_OBJECT})){re.escape(name)}{follows}", you, sentence)


def _rewritten(sentence: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence
