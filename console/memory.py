"""Keeps the cycle collector out of work on many rows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Rows hold no cycles, and searching them again and again makes each row cost more than the last."""
    if not gc.isenabled():  # whoever turned it off turns it on again, even on another thread
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
