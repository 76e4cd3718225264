"""The battles that have their players, and that the referee would not let start as they are."""

from console.desk.floor.notices import Notice, notice
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import BattleInfo


class HoldUps:
    """Drawing teams can take a moment, so a battle is judged again only once it has changed."""

    def __init__(self) -> None:
        self._judged: dict[int, tuple[BattleInfo, Notice | None]] = {}

    def of(self, officials: Officials) -> dict[int, Notice]:
        floor, earlier = officials.floor, self._judged
        self._judged = {
            b.id: earlier[b.id] if b.id in earlier and earlier[b.id][0] == b else (b, notice(officials, b))
            for b in floor.battles.values()
            if not floor.obstacle(b) and not b.reserved  # the operator may have overruled it
        }
        return {battle: found for battle, (_, found) in self._judged.items() if found and found.public}
