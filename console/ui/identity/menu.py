"""Opens the identity dialogs from a profile, the roster or a board."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QMenu, QWidget

from console.desk.identity import merging
from console.errors import Refusal
from console.files.values.dates import local_time
from console.ui.identity.ban_dialog import BanDialog
from console.ui.identity.erase_dialog import EraseDialog
from console.ui.identity.merge_dialog import MergeDialog
from console.ui.identity.name_dialogs import AliasesDialog, RenameDialog
from console.ui.kit.widgets import add_item, menu_button
from console.ui.session import Session
from console.words import count


def identity_button(parent: QWidget, session: Session, player: Callable[[], int]) -> QWidget:
    def fill(menu: QMenu) -> None:
        chosen = player()
        identity = merging.describe(session.desk, chosen)

        def offer(text: str, dialog: Callable[[QWidget, Session, int], QDialog], enabled: bool) -> None:
            add_item(menu, text, lambda: _open(session, lambda: dialog(parent, session, chosen)), enabled)

        def offer_split(merge: merging.Merge) -> None:
            text = f"{merge.name}: {count(merge.results, 'result')}, merged {local_time(merge.at):%Y-%m-%d}"
            add_item(menu, f"Split off {text}", lambda: session.do(merging.split, merge.id))

        offer("Rename…", RenameDialog, identity.listed)
        offer("Aliases…", AliasesDialog, identity.listed)
        menu.addSeparator()
        offer("Merge with…", _merge_and_show, identity.listed)
        for merge in identity.merges:
            offer_split(merge)
        menu.addSeparator()
        offer("Ban, or lift a ban…", BanDialog, identity.listed)
        offer("Erase name…", EraseDialog, True)

    return menu_button("Identity", fill, "card-account-details-outline")


def merge_dialog(parent: QWidget, session: Session, player_ids: Sequence[int]) -> None:
    """With one player, it asks for the other."""
    _open(session, lambda: MergeDialog(parent, session, player_ids))


def _merge_and_show(parent: QWidget, session: Session, player: int) -> QDialog:
    """Goes to the kept player afterwards, since the profile on show may have been merged away."""
    dialog = MergeDialog(parent, session, [player])
    dialog.merged.connect(lambda kept: session.go("players", kept))
    return dialog


def _open(session: Session, make: Callable[[], QDialog]) -> None:
    try:
        make().open()
    except Refusal as refusal:
        session.refused.emit(str(refusal))
