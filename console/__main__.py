"""The `juggler` command: a sub-command runs without Qt, anything else opens the window."""

import multiprocessing
import sys

from console.cli import main as command_line
from console.memory import without_cycle_collection
from console.system import terminal


def main() -> int:
    multiprocessing.freeze_support()
    terminal.pipe_as_utf8()
    arguments = command_line.parse(sys.argv[1:])
    if arguments.command:
        return command_line.run(arguments)
    try:
        with without_cycle_collection():
            from console.ui.shell.launch import launch
    except ImportError as error:  # on Linux, usually one of the system's libraries
        print(
            f"juggler: the window cannot be loaded: {error}\nThe README names what Qt needs.", file=sys.stderr
        )
        return 1
    return launch(arguments.opens, arguments.demo, arguments.self_test)


if __name__ == "__main__":
    sys.exit(main())
