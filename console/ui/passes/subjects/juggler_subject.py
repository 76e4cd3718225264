"""A juggler pass, as the debugger shows it."""

import itertools
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from console.juggler.debug import BinState, BinView, Breakpoints, Game, Kind, Scope, Trace, Why
from console.ui.passes.subjects.pass_detail import detail
from console.ui.passes.subjects.subject import (
    Look,
    StepCard,
    StepChip,
    StepDetail,
    StepEvent,
    StepScene,
    Subject,
)
from console.words import count, listing, stopwatch

EVENTS: Mapping[str, StepEvent] = {
    Kind.BORROW: StepEvent("On a borrow", "warning"),
    Kind.DESTROY: StepEvent("On a destroy", "bad"),
    Kind.IMPROVEMENT: StepEvent("On an improvement by Best", "good"),
}
ICONS: Mapping[str, tuple[str, str]] = {
    Kind.POOL: ("account-multiple-outline", "muted"),
    Kind.BINS: ("tray-full", "muted"),
    Kind.PRIORITIES: ("table", "muted"),
    Kind.PURGE: ("filter-remove-outline", "muted"),
    Kind.ATTEMPT: ("restart", "accent"),
    Kind.LEVEL: ("stairs-down", "muted"),
    Kind.PICK: ("account-plus-outline", "accent"),
    Kind.BORROW: ("account-switch-outline", "warning"),
    Kind.NO_PICK: ("account-off-outline", "muted"),
    Kind.DESTROY: ("close-octagon-outline", "bad"),
    Kind.SETTLED: ("check-circle-outline", "good"),
    Kind.IMPROVEMENT: ("trending-up", "good"),
    Kind.STORED: ("archive-alert-outline", "warning"),
    Kind.MOVE: ("arrow-right", "accent"),
    Kind.END: ("flag-checkered", "good"),
}
_DROPPED = (BinState.PURGED, BinState.DESTROYED)
_ARRIVED = ("arrow-right-thin", "accent")


class _Phase(NamedTuple):
    filling: bool
    best: bool  # the step is in Best's own story
    decided: bool


class PassSubject(Subject):
    bin_noun = "bin"
    pool_title = "Pool"
    events = EVENTS
    icons = ICONS
    scopes = tuple(Scope)

    def __init__(self, trace: Trace, colours: Mapping[str, int]) -> None:
        """`colours` has today's categories; one that has gone since takes a spare colour."""
        self.trace = trace
        self.last, self.opening = trace.last, trace.opening
        self.outline = trace.outline
        self.warning = trace.warning or trace.outcome.note
        taken = {colours.get(category.key) for category in trace.lobby.categories}
        spare = (colour for colour in itertools.count() if colour not in taken)
        self.colours = {
            c.key: colours[c.key] if c.key in colours else next(spare) for c in trace.lobby.categories
        }
        self._people = {player.name: player for player in trace.lobby.players}
        self.players = sorted(self._people, key=str.casefold)
        self.left_out = trace.unit_of.keys() - trace.outcome.seats().keys()
        start = trace.stage(0)
        self.bins = [view.name for view in start.bins]
        self._cards: dict[str, tuple[BinView, _Phase, StepCard]] = {}
        self._signs = {name: self._signs_of(name) for name in start.pool}
        by_rating = all(isinstance(p.rating, int) and not p.waited for p in trace.lobby.players)
        self.pool_figure = "Rating" if by_rating else "Wait"
        self._waiting = {
            name: StepChip(
                name, str(player.rating) if by_rating else stopwatch(player.waited), self._signs[name]
            )
            for name, player in self._people.items()
            if name in self._signs
        }

    def kind(self, number: int) -> str:
        return self.trace.steps[number].kind

    def sentence(self, number: int) -> str:
        return self.trace.sentence(number)

    def scene(self, number: int) -> StepScene:
        stage, step = self.trace.stage(number), self.trace.steps[number]
        in_best = self.trace.is_best and number >= self.opening
        phase = _Phase(number >= self.trace.fill_starts, in_best, number >= self.trace.decided_at)
        free = [
            f"{group}: {count(left, 'station')} left for {listing(sharing)}"
            for group, left in stage.free_stations.items()
            if (sharing := [view.name for view in stage.bins if view.stations == group])
        ]
        return StepScene(
            [self._waiting[name] for name in stage.pool],
            [self._card(view, phase) for view in stage.bins],
            frozenset(step.players),
            step.bins,
            "   ·   ".join(free),
            step.bins[1] if step.kind == Kind.MOVE and len(step.bins) > 1 else None,
        )

    def seating_cards(
        self, bins: Mapping[str, Sequence[str]], games: Mapping[str, Game | None]
    ) -> list[StepCard]:
        """For any seating of this lobby. `games` has those whose sides are known already."""
        categories = {category.key: category for category in self.trace.lobby.categories}
        cards = []
        for battle in (each for each in self.trace.lobby.battles if each.name in self.trace.free_battles):
            name, category, players = battle.name, categories[battle.category], bins.get(battle.name, ())
            game = games.get(name) or self.trace.games.of(name, players)
            cards.append(
                StepCard(
                    name,
                    self.colours[category.key],
                    f"{category.title}  ·  min {category.min_players}, max {battle.capacity(category)}",
                    *((count(len(players), "player"), "good") if players else ("No game", "muted")),
                    self._seated_chips(name, category.key, players, game),
                    minimum=0,
                    room=0,
                    dormant=not players,
                    quality=game.parts if game else None,
                )
            )
        seated = {name for players in bins.values() for name in players}
        waiting = [chip for name, chip in self._waiting.items() if name not in seated]
        pool = StepCard("No game", None, "Left in the pool", f"{len(waiting):,}", "warning", waiting, 0, 0)
        return [*cards, pool._replace(is_pool=True)]

    def detail(self, number: int) -> StepDetail:
        return self._ending if number == self.last else detail(self.trace, number)

    def step_over(self, number: int, scope: str, backward: bool) -> int:
        return self.trace.step_over(number, Scope(scope), backward)

    def stops(self, breakpoints: Breakpoints) -> list[int]:
        return breakpoints.stops(self.trace.steps)

    def why(self, player: str) -> Why:
        return self.trace.why(player)

    def follow(self, player: str) -> list[int]:
        return self.trace.follow(player)

    def about(self, player: str) -> str:
        person = self._people[player]
        place = f"Sat in {person.battle}" if person.battle else "Was in no battle"
        waited = f", waited {stopwatch(person.waited)}" if person.waited else ""
        preferences = ", ".join(
            f"{c.title} {person.preference(c.key).word}" for c in self.trace.lobby.categories
        )
        return "\n".join(["; ".join([place + waited, *self.trace.marks(player)]), preferences])

    @cached_property
    def _ending(self) -> StepDetail:
        return detail(self.trace, self.last)

    def _signs_of(self, name: str) -> tuple[tuple[str, str], ...]:
        unit = self.trace.unit_of[name]
        signs = (
            (unit.fixed, "pin", "accent"),
            (unit.party, "link-variant", "accent"),
            (unit.overdue, "clock-alert-outline", "warning"),
        )
        return tuple((icon, token) for applies, icon, token in signs if applies)

    def _card(self, view: BinView, phase: _Phase) -> StepCard:
        """A step changes a bin or two, so the others keep their cards."""
        if (known := self._cards.get(view.name)) is None or known[0] is not view or known[1] != phase:
            known = self._cards[view.name] = (view, phase, self._new_card(view, phase))
        return known[2]

    def _seated_chips(
        self, battle: str, key: str, players: Sequence[str], game: Game | None
    ) -> list[StepChip]:
        """Side by side, in a game of teams."""
        sides = game.sides if game and game.has_teams else ()
        letters = {name: chr(ord("A") + at % 26) for at, side in enumerate(sides) for name in side}
        chips = []
        for name in sorted(players, key=lambda name: letters.get(name, "")):
            person, signs = self._people[name], self._signs.get(name, ())
            arrived = () if person.battle == battle else (_ARRIVED,)
            rating = str(person.rating_in(key))
            chips.append(StepChip(name, rating, (*arrived, *signs), side=letters.get(name, "")))
        return chips

    def _new_card(self, view: BinView, phase: _Phase) -> StepCard:
        key, filling = view.category.key, phase.filling
        is_game = (phase.best or phase.decided) and len(view.players) <= view.capacity
        game = self.trace.games.of(view.name, view.players) if is_game else None
        chips = self._seated_chips(view.name, key, view.players, game)
        chips += [StepChip(name, "held", look=Look.GHOST) for name in view.held_for]
        if not filling:
            chips += [StepChip(name, "sits here", look=Look.GHOST) for name in view.sitters]
        facts = [view.category.title, f"min {view.minimum}, max {view.capacity}"]
        if view.mean_rating is not None:
            facts.append(f"mean {view.mean_rating:.0f}")
        elif view.category.rating_gap is not None:
            facts.append(f"gap {view.category.rating_gap}")
        # A bin that Classic dropped is still Best's to use.
        is_idle = view.state == BinState.UNUSED or (phase.best and view.state in _DROPPED)
        return StepCard(
            view.name,
            self.colours[key],
            "  ·  ".join(facts),
            *_badge(view, phase),
            chips,
            view.minimum,
            max(self.trace.peaks[view.name], len(view.sitters)),
            struck=not is_idle and view.state != BinState.OPEN,
            dormant=is_idle,
            quality=(game.parts if game else ()) if self.trace.is_best else None,
        )


def _badge(view: BinView, phase: _Phase) -> tuple[str, str]:
    if phase.best and view.state in (BinState.UNUSED, *_DROPPED):
        return "No game", "muted"
    if view.state == BinState.UNUSED:
        return "Not a bin yet", "muted"
    if view.state != BinState.OPEN:
        return view.state.title(), "muted" if view.state == BinState.CLOSED else "bad"
    if not phase.filling:
        return f"Needs {view.minimum}", "muted"
    if view.lacks:
        return (
            f"{len(view.players)}, needs {view.lacks} more" if view.players else f"Needs {view.lacks}",
            "warning",
        )
    return f"{len(view.players)}, {'full' if len(view.players) >= view.capacity else 'can start'}", "good"
