"""What the debugger needs from the thing that it steps through, be it a pass or a search."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, Self

from console.juggler.debug import Breakpoints, Why


class Look(Enum):
    PLAIN = auto()
    GHOST = auto()  # a seat that is held for them, or that they came from
    REFUSED = auto()


class StepChip(NamedTuple):
    player: str
    figure: str = ""
    signs: tuple[tuple[str, str], ...] = ()  # an icon and its colour token
    look: Look = Look.PLAIN
    side: str = ""  # its letter, in a game of teams


class StepCard(NamedTuple):
    """A bin, a team or a match."""

    name: str
    colour: int | None
    facts: str
    badge: str
    tone: str  # the badge's colour token
    chips: Sequence[StepChip]
    minimum: int  # so many seats are drawn even when they are empty
    room: int  # the most chips that it ever has, so that it keeps its size from step to step
    struck: bool = False
    dormant: bool = False
    quality: tuple[str, ...] | None = None  # its named parts. Room is kept for them unless it is None.
    is_pool: bool = False  # it holds those who have no game


class StepScene(NamedTuple):
    pool: Sequence[StepChip]
    cards: Sequence[StepCard]
    players: frozenset[str] = frozenset()  # whom the step is about
    bins: tuple[str, ...] = ()  # the main one first
    footnote: str = ""
    origin: str | None = None  # the card that `players` come from, though they were already shown as seated


class StepNote(NamedTuple):
    """One line of a step's detail: a candidate, a rule's verdict, a move."""

    title: str
    figure: str
    text: str
    icon: str
    tone: str = "muted"
    player: str | None = None


class StepDetail(NamedTuple):
    heading: str
    notes: Sequence[StepNote]
    hint: str


class StepEvent(NamedTuple):
    """A kind of step that is marked on the timeline, and can be a breakpoint."""

    title: str
    tone: str


class Branch(Protocol):
    """A node of the outline."""

    title: str
    first: int
    last: int

    @property
    def kind(self) -> str: ...

    @property
    def is_leaf(self) -> bool: ...

    @property
    def children(self) -> Sequence[Self]: ...


class Subject(ABC):
    last: int  # the number of the last step
    opening = 0  # the step at which it opens; those before it are folded away
    outline: Branch
    players: Sequence[str]
    left_out: Collection[str]  # those who wanted a game and end without one
    bins: Sequence[str]
    bin_noun: str
    pool_title: str
    pool_figure: str  # what the number beside a name in the pool is
    events: Mapping[str, StepEvent]  # by kind of step
    icons: Mapping[str, tuple[str, str]]  # by kind of step: an icon and its colour token
    scopes: Sequence[str]  # what can be stepped over
    warning: str

    @abstractmethod
    def kind(self, number: int) -> str: ...

    @abstractmethod
    def sentence(self, number: int) -> str: ...

    @abstractmethod
    def scene(self, number: int) -> StepScene: ...

    @abstractmethod
    def detail(self, number: int) -> StepDetail: ...

    @abstractmethod
    def step_over(self, number: int, scope: str, backward: bool) -> int: ...

    @abstractmethod
    def stops(self, breakpoints: Breakpoints) -> list[int]: ...

    @abstractmethod
    def why(self, player: str) -> Why: ...

    @abstractmethod
    def follow(self, player: str) -> list[int]: ...

    @abstractmethod
    def about(self, player: str) -> str:
        """A few lines on a player, as the snapshot has them."""
