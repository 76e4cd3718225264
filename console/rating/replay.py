"""Derives ratings from results, one game at a time."""

from collections.abc import Hashable, Sequence
from typing import Any

from console.rating.adaptive import Adaptive
from console.rating.classic import Classic
from console.rating.form import DAY, Form, Game, Outlook, Shared, Skill
from console.rating.odds import chance_ahead
from console.rating.points import exchange, raw_points, scaled_points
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

Tally = tuple[int, int, int]
WIN, LOSS, DRAW = (1, 0, 0), (0, 1, 0), (0, 0, 1)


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
        at, teams, ranks, levels = game
        if len(teams) == 2 and len(teams[0]) == 1 == len(teams[1]) and self.settings.rated:
            self._play_duel(at, teams[0][0], teams[1][0], ranks, levels)
        else:
            self._play_teams(at, teams, ranks)

    def _play_duel(
        self, at: float, player: Hashable, rival: Hashable, ranks: Sequence[int], levels: Sequence[int]
    ) -> None:
        settings, forms = self.settings, self.forms
        one = forms.get(player) or self._model.newcomer(self.shared)
        other = forms.get(rival) or self._model.newcomer(self.shared)
        skill, rival_skill, self.shared = self._model.rate_duel(one, other, ranks, at, self.shared)
        raw, rival_raw = raw_points(settings, one, at), raw_points(settings, other, at)
        taken = exchange(settings, raw, rival_raw, ranks, levels)
        rank, rival_rank = ranks
        tally, rival_tally = (
            (WIN, LOSS) if rank < rival_rank else (LOSS, WIN) if rank > rival_rank else (DRAW, DRAW)
        )
        forms[player] = _after(one, skill, raw + taken, tally, at)
        forms[rival] = _after(other, rival_skill, rival_raw - taken, rival_tally, at)

    def _play_teams(self, at: float, teams: Sequence[Sequence[Hashable]], ranks: Sequence[int]) -> None:
        before = [[self.form_of(player) for player in team] for team in teams]
        if self.settings.rated and len(teams) > 1:
            skills, self.shared = self._model.rate(before, ranks, at, self.shared)
        else:
            skills = [[(form.mu, form.sigma, form.momentum) for form in team] for team in before]
        for team, forms, team_skills, tally in zip(teams, before, skills, _tallies(ranks), strict=True):
            for player, form, skill in zip(team, forms, team_skills, strict=True):
                self.forms[player] = _after(form, skill, raw_points(self.settings, form, at), tally, at)


def _tallies(ranks: Sequence[int]) -> list[Tally]:
    if len(ranks) == 1:
        return [WIN if ranks[0] == 1 else LOSS]
    best = min(ranks)
    first = WIN if ranks.count(best) == 1 else DRAW
    return [first if rank == best else LOSS for rank in ranks]


def _after(form: Form, skill: Skill, raw: float, tally: Tally, at: float) -> Form:
    _, _, _, wins, losses, draws, _, first_at, _ = form
    mu, sigma, momentum = skill
    won, lost, drew = tally
    if not (wins or losses or draws):
        first_at = at
    # Twice as quick as Form(...), whose constructor is written in Python.
    return tuple.__new__(
        Form, (mu, sigma, raw, wins + won, losses + lost, draws + drew, at, first_at, momentum)
    )


def shown_rating(settings: RatingSettings, form: Form) -> int:
    return round(settings.scale * form.mu + settings.offset)


def is_provisional(settings: RatingSettings, form: Form) -> bool:
    return settings.rated and form.games < settings.provisional_games


def is_inactive(settings: RatingSettings, form: Form, latest_result_at: float) -> bool:
    if not settings.inactive_days:
        return False
    return not form.games or latest_result_at - form.played_at > settings.inactive_days * DAY
