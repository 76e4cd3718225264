"""What has just happened to a player: their last result, and their last message."""

from console.desk.core.action import Desk
from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged
from console.desk.lan import access
from console.views.second_person import to_player
from console.views.state import Json, WebState
from console.words import listing, ordinal


class News:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._results: dict[int, dict[int, Json]] = {}  # by result, then by player
        self._replaying: set[int] = set()  # results whose ratings are not known yet
        self._state: WebState | None = None

    def of(self, state: WebState, player: int, name: str) -> list[Json]:
        """Newest first. Whatever came before their present game, or before their last result, is old."""
        me = state.floor.attendees.get(player)
        battle = state.floor.battles.get(me.battle or 0) if me else None
        since = battle.started_at or 0.0 if battle and me in battle.playing else 0.0
        items = []
        if (result := self._result(state, player)) and result["at"] > since:
            items.append(result)
            since = result["at"]
        if (message := state.messages.get(player)) and message.at >= since:
            title, text = (to_player(line, name) for line in message.text.partition("\n")[::2])
            items.insert(0, {"id": f"message {message.id}", "at": message.at, "title": title, "text": text})
        return items

    def _result(self, state: WebState, player: int) -> Json | None:
        """Worked out once for all of its players, and again after any correction."""
        if state is not self._state:
            same = self._state is not None and self._state.recent.revision == state.recent.revision
            kept = set(state.recent.by_player.values()) - self._replaying if same else set()
            self._results = {result: items for result, items in self._results.items() if result in kept}
            self._state, self._replaying = state, set()
        result = state.recent.by_player.get(player)
        if result is None:
            return None
        if result not in self._results:
            self._results[result] = self._items(state, result)
        return self._results[result].get(player)

    def _items(self, state: WebState, result: int) -> dict[int, Json]:
        logged = result_log.find(self._desk, result)
        if logged is None:  # undone since the state was read
            return {}
        ratings = result_log.rating_changes(self._desk, logged)
        if ratings is None:
            self._replaying.add(result)
        return {p: _result_item(state, logged, (ratings or {}).get(p), p) for p in logged.plain.players}


def _result_item(state: WebState, result: Logged, ratings: tuple[int, int] | None, player: int) -> Json:
    title = "Your result no longer counts" if result.voided else _verdict(result, player)
    rivals = [p.name for side in result.sides if all(p.player != player for p in side) for p in side]
    against = f"Against {listing(rivals, 3)}" if len(result.sides) == 2 else ""
    place = f"{'in' if against else 'In'} {result.battle}" if result.battle else ""
    setting = " ".join(filter(None, (against, place)))
    item = {
        "id": f"result {result.id} {title}",
        "at": result.recorded_at,
        "title": title,
        "text": " ".join(filter(None, (setting and f"{setting}.", _source(result)))),
    }
    if category := state.categories.get(result.category):
        item["category"] = category.key
    return item | ({"before": ratings[0], "after": ratings[1]} if ratings else {})


def _verdict(result: Logged, player: int) -> str:
    [own] = [side for side in result.sides if any(part.player == player for part in side)]
    rank, others = own[0].rank, [side[0].rank for side in result.sides if side is not own]
    who = "Your team" if len(own) > 1 else "You"
    how = " by walkover" if result.walkover else " by forfeit" if result.plain.forfeits else ""
    if not others:
        return f"{who} {'won' if rank == 1 else 'lost'}"
    if set(others) == {rank}:
        return "It was a draw"
    if rank < min(others):
        return f"{who} won{how}"
    if len(others) == 1:
        return f"{who} lost{how}"
    place = ordinal(1 + sum(other < rank for other in others))
    return f"{who} {'shared' if rank in others else 'took'} {place} place of {len(result.sides)}"


def _source(result: Logged) -> str:
    if result.amended:
        return "The desk has changed this result."
    if result.recorded_by.startswith((access.PHONE, access.MEMBER)):
        return ""
    if result.recorded_by.startswith(access.BOT):
        return f"{result.recorded_by.removeprefix(access.BOT)} recorded it."
    return "The desk recorded it."
