"""A score is kept side by side. Whether it agrees with the places, and how a sentence tells it."""

from collections.abc import Sequence

from console.rating.margins import score_pairs, sets_ahead, turned_round


def doubt(score: str, sides: Sequence[str], ranks: Sequence[int]) -> str:
    """A sentence, if a score such as 1:2 or 6-4 3-6 7-5 names another winner. It is read side by side."""
    pairs = score_pairs(score)
    if len(sides) != 2 or not pairs:
        return ""
    lead = sets_ahead(pairs)
    if _sign(lead) == _sign(ranks[1] - ranks[0]):
        return ""

    def outcome(first_leads: int) -> str:
        return f"a win for {sides[0] if first_leads > 0 else sides[1]}" if first_leads else "a draw"

    return f"The score {score} reads as {outcome(lead)}, but this is {outcome(ranks[1] - ranks[0])}."


def winner_first(score: str, ranks: Sequence[int]) -> str:
    """For beside 'Bo beat Ana', where 1-3 would read as a loss. `ranks` are in the order of the sides."""
    second_won = len(ranks) == 2 and ranks[1] < ranks[0]
    return turned_round(score) if second_won and sets_ahead(score_pairs(score)) < 0 else score


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
