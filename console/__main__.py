"""The `juggler` command: a sub-command runs without Qt, anything else opens the window."""

import multiprocessing
import sys

from console.cli import main as command_line


def main() -> int:
    multiprocessing.freeze_support()
    arguments = command_line.parse(sys.argv[1:])
    return command_line.run(arguments)


if __name__ == "__main__":
    sys.exit(main())
