"""The one live message: the pool, the queues and the battles."""

from collections.abc import Iterator, Sequence

from console.desk.events import events
from console.desk.floor.state import Attendee, BattleInfo
from console.discord_bot.message import (
    LONGEST_FIELD,
    Button,
    Embed,
    Field,
    Menu,
    Message,
    Option,
    bold,
    fitted,
    lines,
    plain,
    relative,
)
from console.discord_bot.scene import Scene
from console.lobby import State

TITLE = "Pickup games"
NAMES_ROOM = 300  # characters for the players of one battle
# Five fields, even when they are full, keep within an embed's 6,000 characters.
OFF = Message(embed=Embed(TITLE, "The console is off. This message comes back to life with it.", ()))
_BUTTONS = (
    Button("Join", "join", "success"),
    Button("Take a break", "break"),
    Button("Leave", "leave"),
    Button("My status", "status", "primary"),
    Button("Preferences", "preferences"),
)


def message(scene: Scene) -> Message:
    floor, event = scene.floor, events.current(scene.desk)
    playing = sum(len(battle.playing) for battle in floor.battles.values())
    tally = f"{len(floor.waiting):,} waiting · {playing:,} playing"
    text = tally if floor.attendees else "Nobody is here yet. Press **Join**, and be the first."
    title = event.name if event and not event.automatic else TITLE
    fields = [field for field in _fields(scene) if field.text]
    return Message(embed=Embed(plain(title), text, fields), rows=[_BUTTONS, *menus(scene)])


def menus(scene: Scene) -> Iterator[Menu]:
    floor = scene.floor
    queues = [Option(each.title, str(each.id), description=each.size_words) for each in floor.categories]
    yield Menu("Queue for one game…", "queue", queues)
    open_battles = [b for b in floor.battles.values() if not b.reserved and len(b.seated) < b.capacity]
    open_battles.sort(key=lambda battle: (battle.running, not battle.seated))
    seats = [Option(b.name, str(b.id), description=b.category.title) for b in open_battles]
    yield Menu("Take a seat in a battle…", "seat", seats)


def _fields(scene: Scene) -> Iterator[Field]:
    floor = scene.floor
    pool = [each for each in floor.pool if each.state is State.READY and each.queue is None]
    yield Field(f"Pool ({len(pool):,}), longest wait first", _names(pool))
    queues = [
        f"{bold(category.title)} ({len(queued):,}): {_names(queued, NAMES_ROOM)}"
        for category in floor.categories
        if (queued := [each for each in floor.pool if each.queue == category.id])
    ]
    yield Field("Queues", fitted(queues, LONGEST_FIELD))
    for title, running in (("Filling up", False), ("Playing", True)):
        battles = [b for b in floor.battles.values() if b.players and b.running == running]
        yield Field(title, fitted([_battle(scene, battle) for battle in battles], LONGEST_FIELD))
    resting = [each for each in floor.attendees.values() if each.state in (State.AWAY, State.SPECTATING)]
    yield Field("On a break", _names(resting, NAMES_ROOM))


def _battle(scene: Scene, battle: BattleInfo) -> str:
    if battle.started_at is not None:
        standing = f"began {relative(battle.started_at)}"
    elif battle.id in scene.checks:
        standing = "ready check"
    else:
        soon = "about to start" if scene.floor.settings.start_ready else "waits for its start"
        standing = plain(scene.obstacle(battle)) or soon
    sides = battle.teams if len(battle.teams) == 2 else [battle.players]
    players = " v ".join(_names(side, NAMES_ROOM // len(sides)) for side in sides)
    return lines(f"{bold(battle.name)} · {standing}", players)


def _names(players: Sequence[Attendee], room: int = LONGEST_FIELD) -> str:
    return fitted([plain(player.name) for player in players], room, ", ")
