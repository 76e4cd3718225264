"""Lets requests in while something long is worked through on the thread that answers them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
LONGEST_TURN = 0.003  # seconds
REQUEST_TURNS = 5  # of the event loop, that a request takes from its first byte to its answer


async def give_way() -> None:
    for _ in range(REQUEST_TURNS):
        await asyncio.sleep(0)


async def in_turns(items: Iterable[T]) -> AsyncIterator[T]:
    began = time.perf_counter()
    for item in items:
        if time.perf_counter() - began > LONGEST_TURN:
            await give_way()
            began = time.perf_counter()
        yield item
