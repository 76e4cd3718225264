"""The one write path."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Concatenate, Generic, ParamSpec, TypeVar

from console.desk.core import rating_backlog, result_history
from console.errors import Refusal
from console.memory import without_cycle_collection
from console.store import bulk, journal
from console.store.journal import Journal, Patch
from console.store.models.activity import ActionRow
from console.store.store import Store
from console.store.table import ChangeKind, Record

OPERATOR = "operator"
AUTOMATIC = "automatic mode"
COMMAND_LINE = "command line"
STAFF = "staff: "  # and their name
ACTIONS_KEPT = 5000

P = ParamSpec("P")
R = TypeVar("R")
RecordT = TypeVar("RecordT", bound=Record)


@dataclass(frozen=True)
class DeskChange:
    """What an action did. False if there was nothing to do."""

    label: str  # for people only: nothing may depend on its wording
    actor: str
    patch: Patch
    logged_as: int | None = None  # its entry in the activity log
    undoes: int | None = None  # the entry that it takes back

    def __bool__(self) -> bool:
        return bool(self.patch)

    @property
    def kind(self) -> ChangeKind:
        return journal.kind_of(self.patch)

    def created(self, table: type[Record]) -> list[int]:
        return [i for delta in journal.deltas_of(self.patch, table) if not delta.before for i in delta.ids]


@dataclass(frozen=True)
class Desk:
    """An open database, as one actor uses it."""

    store: Store
    actor: str = OPERATOR
    clock: Callable[[], float] = time.time
    # Told of each change after its commit, on the thread that made it.
    listeners: list[Callable[[DeskChange], None]] = field(default_factory=list)
    # What the upper rooms lend to the lower ones, which cannot import them. `open_desk` lists them.
    parts: tuple[object, ...] = ()
    # Automatic mode for this process alone, whatever the league says. Set it before the floor is first read.
    automatic: bool | None = None

    def parts_that_are(self, kind: type[R]) -> list[R]:
        return [part for part in self.parts if isinstance(part, kind)]

    def acting_as(self, actor: str) -> "Desk":
        return replace(self, actor=actor)

    @property
    def is_in_charge(self) -> bool:
        """Whether the actor runs the evening, rather than plays in it or speaks for those who do."""
        return self.actor.startswith((OPERATOR, COMMAND_LINE, STAFF))  # a second window is "operator 2"

    def reading(self) -> AbstractContextManager[None]:
        return self.store.reading()

    def announce(self, change: DeskChange) -> DeskChange:
        if change:
            for listener in tuple(self.listeners):
                listener(change)
        return change

    def close(self) -> None:
        self.store.close()


class Edit(Journal):
    """One action in the making: its journal, its actor and its moment."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.actor = desk.actor
        self.now = desk.clock()
        self.label = ""
        self.logged_as: int | None = None

    @property
    def change(self) -> DeskChange:
        return DeskChange(self.label, self.actor, self.patch, self.logged_as)


class Follower:
    """Listed in `Desk.parts`. It keeps its own rows true after an action of a room that does not know it."""

    follows = ChangeKind.PLAYERS | ChangeKind.CATEGORIES

    def follow(self, edit: Edit) -> None:
        """Called inside each action whose change it `follows`. What it writes is undone with it."""
        raise NotImplementedError


@contextmanager
def editing(desk: Desk) -> Iterator[Edit]:
    """Several actions as one transaction and one undo: call each with `.within(edit)`, and set the label."""
    with without_cycle_collection(), desk.store.writing():
        edit = Edit(desk)
        yield edit
        kind = journal.kind_of(edit.patch)
        for follower in desk.parts_that_are(Follower):
            if kind & follower.follows:
                follower.follow(edit)
        if edit.patch:
            rating_backlog.follow(edit.patch)
            result_history.note(edit.patch, edit.actor, edit.now, edit.label)
            _log(edit)
    desk.announce(edit.change)


class Action(Generic[P]):
    """Decorates `def name(edit, ...) -> label`, which is then called as `name(desk, ...) -> Change`."""

    def __init__(self, body: Callable[Concatenate[Edit, P], str]) -> None:
        self.within = body
        functools.update_wrapper(self, body)

    def __call__(self, desk: Desk, /, *args: P.args, **kwargs: P.kwargs) -> DeskChange:
        with editing(desk) as edit:
            edit.label = self.within(edit, *args, **kwargs)
        return edit.change


action = Action


def query(body: Callable[P, R]) -> Callable[Concatenate[Desk, P], R]:
    """Decorates a function that only reads. It is then called with the desk first, also inside an action."""

    @functools.wraps(body)
    def read(desk: Desk, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with desk.reading():
            return body(*args, **kwargs)

    return read


def existing(table: type[RecordT], row_id: int) -> RecordT:
    """The row, unless somebody removed it since the caller saw it."""
    row: RecordT | None = table.get_or_none(table.id == row_id)
    if row is None:
        raise Refusal(f"That {journal.table_name(table)} no longer exists.")
    return row


def _log(edit: Edit) -> None:
    patch = journal.pack(edit.patch)
    edit.logged_as = number = bulk.append(
        "action", at=edit.now, actor=edit.actor, label=edit.label, patch=patch
    )
    if number % 100 == 0:
        ActionRow.delete().where(ActionRow.id <= number - ACTIONS_KEPT).execute()
