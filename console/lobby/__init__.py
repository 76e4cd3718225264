"""Players, battles, categories and the juggler's rules, as frozen values: what an engine is handed."""

from console.lobby.model import DEFAULT_CATEGORIES, MAX_LEVEL, Battle, Category, Liking, Lobby, Player, State
from console.lobby.rules import JugglerRules

__all__ = [
    "DEFAULT_CATEGORIES",
    "MAX_LEVEL",
    "Battle",
    "Category",
    "JugglerRules",
    "Liking",
    "Lobby",
    "Player",
    "State",
]
