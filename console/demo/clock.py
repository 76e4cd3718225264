"""A clock that can be paused and sped up."""

import time


class DemoClock:
    def __init__(self, now: float, speed: float = 0.0) -> None:
        self._anchor = (now, time.monotonic(), speed)  # replaced whole, since other threads read it

    def __call__(self) -> float:
        now, since, speed = self._anchor
        return now + (time.monotonic() - since) * speed

    @property
    def speed(self) -> float:
        return self._anchor[2]

    def set_speed(self, speed: float) -> None:
        self._anchor = (self(), time.monotonic(), speed)

    def advance(self, seconds: float) -> None:
        self._anchor = (self() + seconds, time.monotonic(), self.speed)
