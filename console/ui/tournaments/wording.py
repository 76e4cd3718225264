"""What the window says of a tournament, a match and an entrant."""

from console.desk.tournaments.view import MEANINGS, MatchView, Phase, Stage, TournamentView
from console.ui.kit.text import when
from console.words import count, listing


def summary(shown: TournamentView) -> str:
    parts = [shown.category.title, shown.setup.plan.caption, count(len(shown.entrants), "entrant")]
    if shown.phase in (Phase.RUNNING, Phase.PAUSED):
        parts.append(f"{sum(match.stage is Stage.DONE for match in shown.matches.values()):,} decided")
    return "  ·  ".join(parts)


def outlook(shown: TournamentView) -> str:
    """When it should finish, or how it did."""
    if shown.phase is Phase.FINISHED:
        names = [champion.name for champion in shown.champions]
        return (
            f"{listing(names)} {'won' if len(names) == 1 else 'share first place'}."
            if names
            else "Nobody won."
        )
    if shown.finishes_at is None or shown.phase is Phase.PAUSED:
        return ""
    return f"It should finish at about {when(shown.finishes_at, shown.now)}."


def tie_breaks(shown: TournamentView) -> str:
    """Empty for a tournament without a table."""
    columns = _columns(shown)
    return f"Places go by {', then '.join(columns)}." if columns else ""


def meanings(shown: TournamentView) -> str:
    return "\n".join(f"{name}: {MEANINGS[name]}" for name in _columns(shown))


def _columns(shown: TournamentView) -> tuple[str, ...]:
    return (shown.groups[0] if shown.groups else shown.standings).columns


def state(match: MatchView, now: float) -> tuple[str, str]:
    """In a word or three, and its colour."""
    if match.battle:
        playing = match.stage is Stage.PLAYING
        return f"{'Playing' if playing else 'Called'}: {match.battle.name}", "good" if playing else "accent"
    if match.stage is Stage.BYE:
        return "Bye", "muted"
    if match.stage is Stage.DONE:
        has_wins = any(side.wins is not None for side in match.sides)
        return "Walkover" if match.walkover else "" if has_wins else match.score, "muted"
    if match.if_needed:
        return "If needed", "muted"
    if match.objection:
        return "Held up", "warning"
    return "" if match.expected_at is None else f"about {when(match.expected_at, now)}", "muted"


def heading(match: MatchView) -> str:
    return f"{match.round.title}, {match.id}: {match.title}"


def detail(match: MatchView, now: float) -> str:
    """How it stands, in sentences."""
    if match.battle:
        series = match.battle.series
        score = f" It is {series.score} in a best of {series.best_of}." if series else ""
        return f"{'Playing at' if match.battle.running else 'Called to'} {match.battle.name}.{score}"
    if match.stage is Stage.BYE:
        return "A bye: there is nobody to play in this round."
    if match.stage is Stage.DONE:
        return _outcome(match)
    if match.if_needed:
        return "It is played only if the unbeaten side loses the grand final."
    cause = match.objection or match.hindrance
    sentences = [f"It waits because {cause}."] if cause else []
    if match.expected_at is not None and not match.objection:
        sentences.append(f"It should be called at about {when(match.expected_at, now)}.")
    return " ".join(sentences) or "It has yet to be played."


def _outcome(match: MatchView) -> str:
    winner = match.winner
    if match.walkover:
        return f"{winner} won by a walkover, which is not rated." if winner else "Nobody turned up."
    score = f" Score: {match.score}." if match.score else ""
    return f"{winner} won.{score}" if winner else f"First place was shared.{score}"
