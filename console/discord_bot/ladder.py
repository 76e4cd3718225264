"""A board, and a member's own plot."""

from console.desk.core.action import Desk
from console.desk.ladder import boards, rating_series, seasons
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.discord_bot import plot
from console.discord_bot.message import Attachment, Message, bold, lines
from console.errors import Refusal
from console.files.export import discord
from console.words import count, ordinal

TOP = 20  # places; the reader's own line comes after them


def board(desk: Desk, game: str, reader: int | None) -> Message:
    category = _category(desk, game, reader)
    standings = boards.leaderboard(desk, category.id)
    if not standings:
        raise Refusal(f"Nobody is on the board of {category.title} yet.")
    shown = [line for number, line in enumerate(standings) if number < TOP or line.player == reader]
    rated = category.rating.rated
    rows = [
        [
            str(line.place),
            line.name,
            *([f"{line.skill}{'?' if line.provisional else ' '}"] if rated else []),
            f"{line.state.wins}-{line.state.losses}-{line.state.draws}",
        ]
        for line in shown
    ]
    header = ["#", "Player", *(["Rating"] if rated else []), "W-L-D"]
    note = lines(*boards.footnotes(shown), seasons.note_on_records(desk, category.id))
    return Message(
        discord.message(f"{category.title} · {count(len(standings), 'player')}", header, rows, note)[0]
    )


def own_plot(desk: Desk, game: str, player: int) -> Message:
    category = _category(desk, game, player)
    if not category.rating.rated:
        raise Refusal(f"{category.title} is not rated, so it has no plot.")
    track = rating_series.track(desk, category, player)
    if track is None:
        raise Refusal(f"You have no result in {category.title} yet.")
    points, place = track.skill(category.rating), boards.place(desk, category, player)
    standing = f", {ordinal(place.number)} of {place.of:,}" if place else ""
    games = count(track.steps[-1].match, "game")
    text = f"Your rating in {bold(category.title)} is **{points[-1].upper:.0f}** after {games}{standing}."
    return Message(text, attachment=Attachment("rating.png", plot.png(points)))


def _category(desk: Desk, game: str, player: int | None) -> CategoryInfo:
    """If none is named, the first in which the player has a place."""
    if game:
        return categories.find(desk, game)
    known = categories.listed(desk)
    if not known:
        raise Refusal("This league has no games yet.")
    return next((each for each in known if player and boards.place(desk, each, player)), known[0])
