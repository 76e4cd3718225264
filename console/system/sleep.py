"""Keeps the computer from going to sleep in the middle of an evening."""

import threading


class SleepBlocker:
    """Asks on a thread of its own, since wakepy is slow to load and a desktop may be slow to answer."""

    def __init__(self, displays: bool) -> None:
        """With `displays`, the screens stay on as well. Closing a laptop's lid still puts it to sleep."""
        self.was_refused = False
        self._displays = displays
        self._released: threading.Event | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and self._released is None:
            self._released = threading.Event()
            threading.Thread(target=self._block, args=[self._released], name="awake", daemon=True).start()
        elif not wanted and self._released is not None:
            self._released.set()
            self._released = None

    def _block(self, released: threading.Event) -> None:
        from wakepy import keep

        ask = keep.presenting if self._displays else keep.running
        with ask(on_fail="pass") as mode:
            self.was_refused = not mode.active
            released.wait()
