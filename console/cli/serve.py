"""juggler serve"""

import argparse
import contextlib
import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn

from console.cli import serve_admin, serve_discord
from console.cli.database import add_database_option, opened
from console.cli.report import Report
from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.desk.floor.state import read_floor
from console.desk.setup import battles
from console.errors import Refusal
from console.store.faults import Moved, StorageFault
from console.system import folders, terminal
from console.system.sleep import SleepBlocker
from console.web import network
from console.web.network import Link
from console.workers import Workers

if TYPE_CHECKING:
    from console.desk.background.scheduler import Scheduler

WATCH_PERIOD = 0.5  # seconds


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument(
        "--host",
        default=network.LOOPBACK,
        metavar="ADDRESS",
        help=f"the address to listen on; {network.EVERY_NETWORK} is every network (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=network.DEFAULT_PORT, help="0 takes any free one (default: %(default)s)"
    )
    parser.add_argument("--name", default="", help="the name or address by which players reach this computer")
    parser.add_argument("--manual", action="store_true", help="serve without automatic mode")
    serve_discord.configure(parser)
    serve_admin.configure(parser)


def run(arguments: argparse.Namespace) -> Report:
    return serve_admin.run(arguments) or _serve(arguments)


def _serve(arguments: argparse.Namespace) -> NoReturn:
    from console.desk.background.scheduler import Scheduler
    from console.web.server import Server

    on_discord = serve_discord.wanted(arguments, arguments.db)
    with ExitStack() as stack:
        # First, so that a busy port leaves no new database behind.
        listener = stack.enter_context(network.listen(arguments.host, arguments.port))
        stopping = threading.Event()
        stack.enter_context(terminal.stop_requests(stopping.set))
        desk = stack.enter_context(opened(arguments.db, create=True))
        if warning := folders.warning_for(arguments.db):
            _tell(warning)
        desk = replace(desk, automatic=not arguments.manual)
        if desk.automatic and not read_floor(desk).battles:
            battles.add_one_of_each(desk)
            _tell("There were no battles, so one was added for each category.")
        discord_news = stack.enter_context(serve_discord.running(desk, on_discord))
        workers = Workers()
        scheduler = Scheduler(desk, workers, _tell)
        server = Server(desk, listener, arguments.name, failed=scheduler.note_failed_request)
        stack.callback(server.stop)
        stack.callback(scheduler.stop)
        stack.enter_context(closing(workers))
        scheduler.start()
        stack.enter_context(_looked_after(arguments.host, server.link.port))
        _announce(server.link, arguments.json)
        _watch(desk, scheduler, stopping, discord_news)
    raise SystemExit(0)  # what there was to print was needed at the start


@contextlib.contextmanager
def _looked_after(host: str, port: int) -> Iterator[None]:
    """Keeps the computer awake, and says so when the server stops answering."""
    from console.web.watchdog import Watchdog

    def tell_of_health() -> None:
        _tell(watchdog.complaint or "The web server answers again.")

    sleep_blocker, watchdog = (
        SleepBlocker(displays=False),
        Watchdog(network.own_end(host), port, tell_of_health),
    )
    sleep_blocker.hold(True)
    try:
        yield
    finally:
        watchdog.stop()
        sleep_blocker.hold(False)


def _announce(link: Link, as_json: bool) -> None:
    if as_json:
        found = {"address": link.address, "code": link.code, "join": link.join, "projector": link.projector}
        print(json.dumps(found), flush=True)
        return
    if sys.stdout.isatty():
        import segno

        with contextlib.suppress(UnicodeEncodeError):
            segno.make_qr(link.join).terminal(compact=True)
    print(f"Serving on {link.address} with the event code {link.code}. Ctrl+C stops it.")
    print(f"Players    {link.join}\nProjector  {link.projector}\nAPI        {link.address}api/openapi.json")
    if network.is_loopback(link.host):
        address = network.reachable_as(network.EVERY_NETWORK)
        print(f"Only this computer can reach it. For phones, add --host {address}.")
    sys.stdout.flush()


def _watch(
    desk: Desk, scheduler: "Scheduler", stopping: threading.Event, discord_news: Callable[[], list[str]]
) -> None:
    """Does the window's chores: finishes long rating replays, and says what awaits the operator."""
    told: list[str] = []
    trouble = ""
    while not stopping.wait(WATCH_PERIOD):
        desk.store.rescue_if_lost()
        before, trouble = trouble, _describe(scheduler.trouble, desk)
        if trouble != before:
            _tell(trouble or "Changes are being saved again.")
        with contextlib.suppress(Refusal):  # the scheduler reports a failing disk
            rating_backlog.catch_up(desk.store)
            waiting = [*discord_news(), *serve_admin.awaiting(desk)]
            for line in waiting:
                if line not in told:
                    _tell(line)
            told = waiting


def _describe(trouble: StorageFault | None, desk: Desk) -> str:
    if isinstance(trouble, Moved) and trouble.rescued:
        command = f'juggler restore --db "{desk.store.path}" "{trouble.rescued}"'
        return f"{trouble}\nMove the file back; or stop this, run the next line, and serve again.\n{command}"
    return str(trouble or "")


def _tell(message: str) -> None:
    with contextlib.suppress(OSError):  # the terminal is closed, or its log is on the full disk
        print(message, file=sys.stderr, flush=True)
