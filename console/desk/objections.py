"""Why a battle that has its players still cannot start: no teams can be drawn."""

from console.desk import teams
from console.desk.core import Change, Desk
from console.desk.floor import BattleInfo, Floor
from console.errors import Refusal

_SEATING_TABLES = {"presence", "battle", "proposal", "result", "entry"}


class Objections:
    """Drawing teams can take a moment, so each battle is looked at again only when it has changed."""

    def __init__(self) -> None:
        self.by_battle: dict[int, str] = {}
        self._judged: dict[int, BattleInfo] = {}

    def update(self, desk: Desk, floor: Floor) -> None:
        ready = {battle.id: battle for battle in floor.battles.values() if not floor.obstacle(battle)}
        judged, self._judged = self._judged, ready
        found = {
            number: self.by_battle.get(number, "")
            if judged.get(number) == battle
            else _judge(desk, floor, battle)
            for number, battle in ready.items()
        }
        self.by_battle = {number: why for number, why in found.items() if why}

    def hear(self, change: Change) -> None:
        if any(delta.table not in _SEATING_TABLES for delta in change.patch):
            self._judged = {}


def _judge(desk: Desk, floor: Floor, battle: BattleInfo) -> str:
    try:
        teams.draw(desk, floor, battle)
    except Refusal as refusal:
        return str(refusal)
    return ""
