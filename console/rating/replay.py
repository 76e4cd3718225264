"""Derives ratings from results, one game at a time."""

from collections.abc import Hashable, Sequence
from typing import Any

from console.rating.adaptive import Adaptive
from console.rating.classic import Classic
from console.rating.form import DAY, Form, Game, Outlook, Shared, Skill
from console.rating.odds import chance_ahead
from console.rating.points import decayed, exchange, raw_points, scaled_points
from console.rating.settings import RatingSettings

__all__ = [
    "Form",
    "Game",
    "Replay",
    "is_inactive",
    "is_provisional",
    "raw_points",
    "scaled_points",
    "shown_rating",
]

WIN, DRAW, LOSS = range(3)
_new = tuple.__new__  # twice as quick as Form(...), whose constructor is written in Python


class Replay:
    """A category's ratings as they stand. Given stored `forms` and `shared`, it resumes bit for bit."""

    def __init__(
        self, settings: RatingSettings, forms: dict[Any, Form] | None = None, shared: Shared = ()
    ) -> None:
        self.settings = settings
        self.forms: dict[Any, Form] = {} if forms is None else forms
        self.shared = shared
        self._model = Adaptive(settings) if settings.model == "adaptive" else Classic(settings)

    def form_of(self, player: Hashable) -> Form:
        return self.forms.get(player) or self._model.newcomer(self.shared)

    def win_chance(self, team_a: Sequence[Hashable], team_b: Sequence[Hashable], at: float) -> float:
        """The chance that `team_a` finishes ahead of `team_b`."""
        return chance_ahead(self.outlook(team_a, at), self.outlook(team_b, at))

    def outlook(self, team: Sequence[Hashable], at: float) -> Outlook:
        return self._model.outlook([self.form_of(player) for player in team], at, self.shared)

    def play(self, game: Game) -> None:
        """A rated duel is handled here with few calls, because most of a long history is duels."""
        at, teams, ranks, levels = game
        settings, forms = self.settings, self.forms
        if not (len(teams) == 2 and len(teams[0]) == 1 == len(teams[1]) and settings.rated):
            self._play_teams(at, teams, ranks)
            return
        (player_a,), (player_b,) = teams
        a = forms.get(player_a) or self._debut(at)
        b = forms.get(player_b) or self._debut(at)
        skill_a, skill_b, self.shared = self._model.rate_duel(a, b, ranks, at, self.shared)
        (mu_a, sigma_a, run_a), (mu_b, sigma_b, run_b) = skill_a, skill_b
        _, _, raw_a, wins_a, losses_a, draws_a, played_a, first_a, _ = a
        _, _, raw_b, wins_b, losses_b, draws_b, played_b, first_b, _ = b
        raw_a = decayed(settings, raw_a, first_a, played_a, at)
        raw_b = decayed(settings, raw_b, first_b, played_b, at)
        taken = exchange(settings, raw_a, raw_b, ranks, levels)
        if ranks[0] < ranks[1]:
            wins_a, losses_b = wins_a + 1, losses_b + 1
        elif ranks[0] > ranks[1]:
            losses_a, wins_b = losses_a + 1, wins_b + 1
        else:
            draws_a, draws_b = draws_a + 1, draws_b + 1
        forms[player_a] = _new(
            Form, (mu_a, sigma_a, raw_a + taken, wins_a, losses_a, draws_a, at, first_a, run_a)
        )
        forms[player_b] = _new(
            Form, (mu_b, sigma_b, raw_b - taken, wins_b, losses_b, draws_b, at, first_b, run_b)
        )

    def _debut(self, at: float) -> Form:
        mu, sigma, raw, *_ = self._model.newcomer(self.shared)
        return _new(Form, (mu, sigma, raw, 0, 0, 0, at, at, 0.0))

    def _play_teams(self, at: float, teams: Sequence[Sequence[Hashable]], ranks: Sequence[int]) -> None:
        before = [[self.forms.get(player) or self._debut(at) for player in team] for team in teams]
        if self.settings.rated and len(teams) > 1:
            skills, self.shared = self._model.rate(before, ranks, at, self.shared)
        else:
            skills = [[(form.mu, form.sigma, form.momentum) for form in team] for team in before]
        for team, forms, team_skills, outcome in zip(teams, before, skills, _outcomes(ranks), strict=True):
            for player, form, skill in zip(team, forms, team_skills, strict=True):
                self.forms[player] = _after(form, skill, raw_points(self.settings, form, at), outcome, at)


def _outcomes(ranks: Sequence[int]) -> list[int]:
    if len(ranks) == 1:
        return [WIN if ranks[0] == 1 else LOSS]
    best = min(ranks)
    first = WIN if ranks.count(best) == 1 else DRAW
    return [first if rank == best else LOSS for rank in ranks]


def _after(form: Form, skill: Skill, raw: float, outcome: int, at: float) -> Form:
    mu, sigma, momentum = skill
    record = form.wins + (outcome == WIN), form.losses + (outcome == LOSS), form.draws + (outcome == DRAW)
    return _new(Form, (mu, sigma, raw, *record, at, form.first_at, momentum))


def shown_rating(settings: RatingSettings, form: Form) -> int:
    return round(settings.scale * form.mu + settings.offset)


def is_provisional(settings: RatingSettings, form: Form) -> bool:
    return settings.rated and form.games < settings.provisional_games


def is_inactive(settings: RatingSettings, form: Form, latest_result_at: float) -> bool:
    if not settings.inactive_days:
        return False
    return not form.games or latest_result_at - form.played_at > settings.inactive_days * DAY
