"""Keeps the cycle collector out of work that makes many objects: reading rows, or loading modules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """They are not garbage, and searching them again and again makes each cost more than the last."""
    if not gc.isenabled():  # whoever turned it off turns it on again, even on another thread
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
