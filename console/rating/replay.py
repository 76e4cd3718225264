"""Derives ratings from one ordered stream of events: games, season starts and adjustments."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from console.rating.adaptive import Adaptive
from console.rating.classic import Classic
from console.rating.duels import classic_duel
from console.rating.margins import surprise_by_margin
from console.rating.odds import Surprise, chance_ahead, surprise, surprise_of_quitting, surprise_without_draws
from console.rating.points import exchange, raw_points, scaled_points
from console.rating.seasons import SeasonStart, after_season_start, shared_after_season_start
from console.rating.settings import RatingSettings
from console.rating.state import DAY, Game, Outlook, RatingState, Shared, Skill
from console.rating.timeline import Adjustment, Event, after_adjustment, after_adjustments

__all__ = [
    "Game",
    "RatingState",
    "Replay",
    "is_inactive",
    "is_provisional",
    "raw_points",
    "scaled_points",
    "shown_rating",
]

WIN, DRAW, LOSS = 1, 0, -1
_new = tuple.__new__  # twice as quick as RatingState(...), whose constructor is written in Python


class Replay:
    """A category's ratings as they stand. Given stored `states` and `shared`, it resumes bit for bit."""

    def __init__(
        self, settings: RatingSettings, states: dict[Any, RatingState] | None = None, shared: Shared = ()
    ) -> None:
        self.settings = settings
        self.states: dict[Any, RatingState] = {} if states is None else states
        # Adjustments before a first game wait here, since a newcomer's skill follows the league's.
        self._starting: dict[Hashable, tuple[Adjustment, ...]] = {}
        self.shared = shared
        self._model = Adaptive(settings) if settings.model == "adaptive" else Classic(settings)
        self._classic_duel = classic_duel(settings)

    def state_of(self, player: Hashable) -> RatingState:
        return self.states.get(player) or after_adjustments(
            self.settings, self._model.newcomer(self.shared), self._starting.get(player, ())
        )

    def known_states(self) -> dict[Any, RatingState]:
        """Of all who have played or been adjusted."""
        return {player: self.state_of(player) for player in (*self.states, *self._starting)}

    def copy(self) -> "Replay":
        twin = Replay(self.settings, dict(self.states), self.shared)
        twin._starting = dict(self._starting)
        return twin

    def win_chance(self, team_a: Sequence[Hashable], team_b: Sequence[Hashable], at: float) -> float:
        """The chance that `team_a` finishes ahead of `team_b`."""
        return chance_ahead(self.outlook(team_a, at), self.outlook(team_b, at))

    def outlook(self, team: Sequence[Hashable], at: float) -> Outlook:
        return self._model.outlook([self.state_of(player) for player in team], at, self.shared)

    def run(self, events: Iterable[Event]) -> None:
        """The events are oldest first, as `Timeline.with_games` gives them."""
        for event in events:
            self.apply(event)

    def apply(self, event: Event) -> None:
        if isinstance(event, Game):
            self.play(event)
        elif isinstance(event, SeasonStart):
            self._start_season(event)
        else:
            self._adjust(event)

    def play(self, game: Game) -> None:
        if game.quitters:
            game = _without_false_quitters(game)
        at, teams, ranks, levels, quitters, _ = game
        is_duel = len(teams) == 2 and len(teams[0]) == 1 == len(teams[1]) and self.settings.rated
        if not is_duel or (quitters and not _is_plain_loss(game)):
            self._play_teams(game)
            return
        (player,), (rival,) = teams
        states = self.states
        one = states.get(player) or self._debut(player, at)
        other = states.get(rival) or self._debut(rival, at)
        if isinstance(self._model, Adaptive):
            states[player], states[rival] = self._adaptive_duel(self._model, one, other, game)
        else:
            states[player], states[rival] = self._classic_duel(one, other, at, ranks, levels)

    def _start_season(self, season: SeasonStart) -> None:
        for player, state in self.states.items():
            self.states[player] = after_season_start(self.settings, state, season)
        self.shared = shared_after_season_start(self.settings, self.shared, season)

    def _adjust(self, adjustment: Adjustment) -> None:
        player = adjustment.player
        if player in self.states:
            self.states[player] = after_adjustment(self.settings, self.states[player], adjustment)
        else:
            self._starting[player] = (*self._starting.get(player, ()), adjustment)

    def _adaptive_duel(
        self, model: Adaptive, one: RatingState, other: RatingState, game: Game
    ) -> tuple[RatingState, RatingState]:
        at, _, ranks, levels, _, _ = game
        skill, rival_skill, self.shared = model.rate_duel(
            one, other, ranks, at, self.shared, self._judge(game)
        )
        raw, rival_raw = raw_points(self.settings, one, at), raw_points(self.settings, other, at)
        taken = exchange(self.settings, raw, rival_raw, ranks, levels)
        outcome = WIN if ranks[0] < ranks[1] else LOSS if ranks[0] > ranks[1] else DRAW
        return (
            _after(one, skill, raw + taken, outcome, at),
            _after(other, rival_skill, rival_raw - taken, -outcome, at),
        )

    def _debut(self, player: Hashable, at: float) -> RatingState:
        state = self.state_of(player)
        return _new(RatingState, (state.mu, state.sigma, state.raw, 0, 0, 0, at, at, 0.0))

    def _play_teams(self, game: Game) -> None:
        at, teams, ranks, _, quitters, _ = game
        before = [[self.states.get(player) or self._debut(player, at) for player in team] for team in teams]
        if self.settings.rated and len(teams) > 1:
            shared = self.shared
            skills, self.shared = self._model.rate(before, ranks, at, shared, self._judge(game))
            as_last = (
                self._model.rate(before, ranks, at, shared, surprise_of_quitting)[0] if quitters else skills
            )
        else:
            skills = as_last = [
                [(state.mu, state.sigma, state.momentum) for state in team] for team in before
            ]
        for side, outcome in enumerate(_outcomes(ranks)):
            for seat, (player, state) in enumerate(zip(teams[side], before[side], strict=True)):
                raw = raw_points(self.settings, state, at)
                if player in quitters:
                    self.states[player] = _after(state, as_last[side][seat], raw, LOSS, at)
                else:
                    self.states[player] = _after(state, skills[side][seat], raw, outcome, at)

    def _judge(self, game: Game) -> Surprise:
        if game.quitters:
            return surprise_without_draws if _was_broken_off(game) else surprise
        if game.margin is not None and len(game.teams) == 2 and self.settings.counts_margins:
            return surprise_by_margin(self.settings, game.margin)
        return surprise


def _without_false_quitters(game: Game) -> Game:
    """A sheet may mark a forfeit on every row of a match. If that has a winner, the others gave up."""
    best = min(game.ranks)
    if len(game.quitters) < sum(map(len, game.teams)) or best == max(game.ranks):
        return game
    behind = (team for team, rank in zip(game.teams, game.ranks, strict=True) if rank > best)
    return game._replace(quitters=[player for team in behind for player in team])


def _is_plain_loss(duel: Game) -> bool:
    """Whether the places already say what the forfeit does."""
    return all(
        rank > min(duel.ranks)
        for [player], rank in zip(duel.teams, duel.ranks, strict=True)
        if player in duel.quitters
    )


def _was_broken_off(game: Game) -> bool:
    """Whether all that it says is who forfeited: the sides that stayed are level."""
    stayed = {
        rank
        for team, rank in zip(game.teams, game.ranks, strict=True)
        if not any(player in game.quitters for player in team)
    }
    return len(stayed) == 1 and len(game.teams) > 2


def _outcomes(ranks: Sequence[int]) -> list[int]:
    if len(ranks) == 1:
        return [WIN if ranks[0] == 1 else LOSS]
    best = min(ranks)
    first = WIN if ranks.count(best) == 1 else DRAW
    return [first if rank == best else LOSS for rank in ranks]


def _after(state: RatingState, skill: Skill, raw: float, outcome: int, at: float) -> RatingState:
    mu, sigma, momentum = skill
    wins, losses, draws = state.wins, state.losses, state.draws
    if outcome == WIN:
        wins += 1
    elif outcome == LOSS:
        losses += 1
    else:
        draws += 1
    return _new(RatingState, (mu, sigma, raw, wins, losses, draws, at, state.first_at, momentum))


def shown_rating(settings: RatingSettings, state: RatingState) -> int:
    return round(settings.scale * state.mu + settings.offset)


def shown_ratings(settings: RatingSettings, mus: Iterable[float]) -> list[int]:
    scale, offset = settings.scale, settings.offset
    return [round(scale * mu + offset) for mu in mus]


def is_provisional(settings: RatingSettings, state: RatingState, games_forgotten: int = 0) -> bool:
    """A season that resets the ratings forgets the games before it."""
    return settings.rated and state.games - games_forgotten < settings.provisional_games


def is_inactive(settings: RatingSettings, state: RatingState, latest_result_at: float) -> bool:
    """Somebody who has only a starting rating is yet to begin, and so is not inactive."""
    if not settings.inactive_days or not state.games:
        return False
    return latest_result_at - state.played_at > settings.inactive_days * DAY
