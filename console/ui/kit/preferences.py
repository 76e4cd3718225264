"""What belongs to this computer rather than to a database: theme, layout, recent files."""

from PySide6.QtCore import QSettings

from console import paths


def preferences() -> QSettings:
    return QSettings(str(paths.preferences_file()), QSettings.Format.IniFormat)
