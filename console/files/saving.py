"""Saves a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from console.errors import Refusal
from console.files.text import refuse_open_database

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the folder is read-only",
    errno.EACCES: "the file or its folder is read-only, or another program has the file open",
    errno.ENOENT: "the folder does not exist",
    errno.EISDIR: "it is a folder",
}


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the system's errors into a refusal."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
        raise Refusal(f"{path}: cannot be written: {cause}.") from error


def save(path: Path, data: bytes) -> None:
    """An earlier file at `path` stays as it was until the new one is complete on the disk."""
    refuse_open_database(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    with saving(path):
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there may be no earlier file, and not every disk has permissions
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
