"""A category's rule set, as the referee asks it about a group. Importing it brings numpy."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from console.errors import Refusal
from console.flexmatch.editing.resize import capped, resized
from console.flexmatch.language.expressions import names_in, path_of
from console.flexmatch.language.model import RuleSet
from console.flexmatch.language.validation import load
from console.flexmatch.search.blockers import Cause
from console.flexmatch.search.split import FixedGroup, Teams, split
from console.lobby import JugglerRules, Player, Sides
from console.referee.tickets import ticket

LONGEST_OBJECTION = 115  # what a battle's card has room for


@lru_cache(maxsize=128)
def loaded(text: str, short_players: int | None = None) -> RuleSet:
    """With `short_players`, its teams are made small enough for so few, if they can be."""
    rule_set = load(text)
    if short_players is not None:
        with suppress(Refusal):
            return resized(rule_set, short_players, rule_set.written.most_players)
    return rule_set


class Group:
    """Some blocks of players, each of which stays on one team."""

    def __init__(
        self,
        rule_set: RuleSet,
        blocks: Sequence[Sequence[Player]],
        key: str,
        rules: JugglerRules,
        expands: bool,
    ) -> None:
        """If it `expands`, a group that fails at its players' waits gets every expansion at once."""
        self._rule_set, self._expands = rule_set, expands
        self._tickets = [
            ticket(str(at), block, max(player.waited for player in block), key, rule_set, rules)
            for at, block in enumerate(blocks)
        ]

    def lawful(self, candidates: Iterable[Sides]) -> Iterator[Sides]:
        """The candidates that are lawful, in the order of the rule set's teams; or else its own find."""
        seen: list[Sides] = []
        rest = iter(candidates)

        def remembered() -> Iterator[Sides]:
            for sides in rest:
                seen.append(sides)
                yield sides

        for group in self._at_each_age():
            found = False
            if group.is_plausible():
                for teams in filter(None, map(group.as_given, chain(list(seen), remembered()))):
                    found = True
                    yield _sides(teams)
                if own := None if found else group.lawful_teams():
                    found = True
                    yield _sides(own)
            if found:
                return

    def allows(self, sides: Sides) -> bool:
        groups = self._at_each_age()
        return any(group.is_plausible() and group.as_given(sides) for group in groups)

    def most_who_can_play(self, seats: int) -> set[str]:
        """Those listed last are left out first."""
        teams = split(capped(self._rule_set.text, seats), self._tickets).teams or {}
        return set(chain.from_iterable(teams.values()))

    def nearest_to_lawful(self, preferred: Sides) -> Sides:
        return _sides(split(self._rule_set, self._tickets, preferred).forced)

    def objection(self) -> tuple[str, bool]:
        """A clause, and whether it is only about how many they are."""
        blocker = list(self._at_each_age())[-1].blocker()
        if blocker is None:
            return "", False
        sentence, reading = blocker.sentence, blocker.reading
        people = textwrap.shorten(blocker.people, LONGEST_OBJECTION // 3, placeholder="…")
        people = f" ({people})" if people else ""
        # A long one loses what was measured, and then the people, before the rule's name or the values.
        if (
            len(sentence + people) > LONGEST_OBJECTION
            and blocker.rule
            and reading
            and reading.measured is not None
        ):
            name = blocker.rule if len(blocker.rule) <= 40 else f"{blocker.rule[:39]}…"
            sentence = f"At best, {name} fails: {reading._replace(subject='its value')}."
            people = people if len(sentence + people) <= LONGEST_OBJECTION else ""
        room = LONGEST_OBJECTION - len(people)
        clause = re.sub("^(At best,|The |A )", lambda opening: opening[0].lower(), sentence).removesuffix(".")
        about_numbers = self._counts_heads(blocker.rule) if blocker.rule else blocker.cause is Cause.SIZES
        return textwrap.shorten(clause, room, placeholder="…") + people, about_numbers

    def _counts_heads(self, name: str) -> bool:
        rule = next(rule for rule in self._rule_set.rules if rule.name == name)
        if rule.type == "compound":
            return any(map(self._counts_heads, names_in(rule["statement"])))
        paths = [path for each in rule.expressions if (path := path_of(each))]
        return bool(paths) and all(path.attribute is None for path in paths)

    def _at_each_age(self) -> Iterator[FixedGroup]:
        """Waiting would bring a fixed group no better company, so it need not wait for an expansion."""
        yield FixedGroup(self._rule_set, self._tickets)
        last = self._rule_set.starts[-1]
        if self._expands and any(each.age < last for each in self._tickets):
            yield FixedGroup(self._rule_set, [replace(each, age=last) for each in self._tickets])


def _sides(teams: Teams) -> Sides:
    return tuple(names for names in teams.values() if names)
