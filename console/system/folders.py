"""Recognises folders in which an open league is not safe.

A sync program copies the league and its log at different moments, and may put an older copy back. A share
does not give SQLite the locks and the shared memory that it relies on.
"""

import os
import re
from pathlib import Path, PurePath

# What each service calls its folder. A firm's name or an account may follow, as in "OneDrive - Contoso".
_FOLDER_NAMES = {
    "OneDrive": "OneDrive",
    "Dropbox": "Dropbox",
    "Google Drive": "Google ?Drive|My Drive|Shared drives",
    "iCloud": "iCloud ?Drive|Mobile Documents",
    "Nextcloud": "Nextcloud",
    "ownCloud": "ownCloud",
    "pCloud": "pCloud ?Drive",
    "Proton Drive": "Proton ?Drive",
}
_ACCOUNT = r"( - .+| \(.+\)|-.+@.+)?"
# What a service leaves at the top of a folder that the user has named.
_MARKERS = {".dropbox.cache": "Dropbox", ".stfolder": "Syncthing", ".tmp.driveupload": "Google Drive"}
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")


def warning_for(league: Path) -> str:
    """Empty if nothing is known against the place."""
    folder = league.resolve().parent  # which also turns a mapped drive into the share behind it
    if is_share(folder):
        place = "on a network share"
    elif service := _named_service(folder) or _announced_service(folder):
        place = f"in a folder that {service} syncs"
    else:
        return ""
    return (
        f"{league.name} is {place}, where it can be damaged while it is open. "
        "Close it, and move it to a folder that is on this computer only."
    )


def is_share(folder: PurePath) -> bool:
    """Only Windows shows it in the path."""
    return re.match(r"\\\\(?![?.]\\[A-Za-z]:)", folder.drive) is not None


def _named_service(folder: Path) -> str | None:
    for above, name in zip(folder.parts, folder.parts[1:], strict=False):
        if above == "CloudStorage":  # macOS keeps every service here, as in "Box-Box"
            return name.partition("-")[0]
        for service, pattern in _FOLDER_NAMES.items():
            if re.fullmatch(f"({pattern}){_ACCOUNT}", name, re.IGNORECASE):
                return service
    return None


def _announced_service(folder: Path) -> str | None:
    for root in filter(None, map(os.environ.get, _ONEDRIVE_VARIABLES)):
        if folder.is_relative_to(Path(root).resolve()):
            return "OneDrive"
    for above in (folder, *folder.parents):
        for marker, service in _MARKERS.items():
            if os.path.lexists(above / marker):
                return service
        # macOS links the Desktop and Documents into iCloud's own folder when it syncs them.
        link = above.parent / "Library" / "Mobile Documents" / "com~apple~CloudDocs" / above.name
        if above.name in ("Desktop", "Documents") and os.path.islink(link):  # noqa: PTH114 (it never raises)
            return "iCloud"
    return None
