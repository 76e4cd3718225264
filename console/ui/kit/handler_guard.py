"""Keeps an exception in a method that Qt calls from reaching Qt, where PySide may end the process over it.

The error is reported like any uncaught one, and Qt gets a harmless answer.
"""

import functools
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, QRect, QSize, Qt
from PySide6.QtGui import QRegion

# What Qt calls, and the type whose empty value answers it. Any other `...Event` is answered with None.
_ANSWERS: dict[str, Callable[[], object]] = {
    name: answer
    for answer, names in (
        (
            bool,
            "event eventFilter viewportEvent editorEvent helpEvent focusNextPrevChild isIndexHidden setData",
        ),
        (int, "rowCount columnCount horizontalOffset verticalOffset heightForWidth"),
        (QSize, "sizeHint minimumSizeHint"),
        (QModelIndex, "indexAt moveCursor"),
        (QRect, "visualRect"),
        (QRegion, "visualRegionForSelection"),
        (lambda: Qt.ItemFlag.NoItemFlags, "flags"),
        (type(None), "paint data headerData sort createEditor setEditorData setModelData highlightBlock"),
        (
            type(None),
            "doItemsLayout scrollTo setSelection selectAll keyboardSearch "
            "startDrag insertFromMimeData loadResource",
        ),
        (type(None), "scrollContentsBy"),
    )
    for name in names.split()
}


def install() -> None:
    """For every subclass of QObject that is defined from now on, so that no new handler can be forgotten."""

    def guard_handlers(subclass: Any, /, **options: Any) -> None:
        super(QObject, subclass).__init_subclass__(**options)
        for name, method in list(vars(subclass).items()):
            is_handler = name in _ANSWERS or name.endswith("Event")
            if is_handler and isinstance(method, FunctionType) and _overrides_qt(subclass, name):
                setattr(subclass, name, _guarded(method, _ANSWERS.get(name, type(None))))

    QObject.__init_subclass__ = classmethod(guard_handlers)  # type: ignore[assignment]


def _overrides_qt(subclass: type, name: str) -> bool:
    return any(base.__module__.startswith("PySide6") and hasattr(base, name) for base in subclass.__mro__)


def _guarded(method: FunctionType, answer: Callable[[], object]) -> Callable[..., object]:
    @functools.wraps(method)
    def guarded(*arguments: object, **options: object) -> object:
        try:
            return method(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return answer()

    return guarded
