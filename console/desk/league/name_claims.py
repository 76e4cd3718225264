"""When a phone or a Discord account must be approved before it may be a player."""

from console.desk.core.action import query
from console.store import bulk
from console.words import listing

_GROUNDS = {
    "already has a phone": "phone WHERE player = ? AND status = 'approved'",
    "plays from Discord": "discord_member WHERE player = ? AND status = 'approved'",
    "has results": "entry WHERE player_id = ?",
}


@query
def grounds(player: int) -> str:
    """Why a claim to that name needs approval, as the end of a sentence about the player; empty if not."""
    if found := [why for why, rows in _GROUNDS.items() if bulk.exists(f"SELECT 1 FROM {rows}", [player])]:
        return listing(found)
    return "has used a phone" if bulk.exists("SELECT 1 FROM phone WHERE player = ?", [player]) else ""
