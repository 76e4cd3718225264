"""The rules on trial in the Lab: a few changes to those in force, stored only if they are adopted."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from console.desk.core import stored_settings
from console.lobby import JugglerRules
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.widgets import ActionButton, column, icon_button, label, make_action, panel, row
from console.ui.session import Session


class EditedRules(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._edits: dict[str, object] = {}
        edit = make_action(
            self, "Edit the rules…", self._edit, "tune-variant", "F2", help="Choose rules to try"
        )
        self._adopt = make_action(self, "Adopt", self._store, "check", help="Put the edited rules in force")
        self._discard = make_action(
            self, "Discard the edits", lambda: self._try(session.floor.rules), "close"
        )
        self.summary = label(role="muted", wrap=True)
        buttons = row(ActionButton(edit), ActionButton(self._adopt), None, icon_button(self._discard))
        self.setLayout(column(panel(label("Edited rules", "heading"), self.summary, buttons)))

    def rules(self) -> JugglerRules:
        return self._session.floor.rules.changed(self._edits)

    def refresh(self) -> None:
        lines = [
            f"{spec.label}: {spec.spelt(old)} → {spec.spelt(new)}"
            for name, spec in JugglerRules.specs().items()
            if (old := getattr(self._session.floor.rules, name)) != (new := self._edits.get(name, old))
        ]
        self.summary.setText("\n".join(lines) or "Try a change beside the rules in force.")
        for action in (self._adopt, self._discard):
            action.setEnabled(bool(lines))

    def _edit(self) -> None:
        RulesDialog(self, self.rules(), self._try).open()

    def _try(self, rules: JugglerRules) -> None:
        in_force = self._session.floor.rules.to_json()
        self._edits = {name: value for name, value in rules.to_json().items() if value != in_force[name]}
        self.refresh()
        self.changed.emit()

    def _store(self) -> None:
        self._session.do(stored_settings.change, JugglerRules, self._edits)
        self._try(self.rules())  # what is now in force is no longer an edit


class RulesDialog(FormDialog):
    def __init__(self, parent: QWidget, rules: JugglerRules, then: Callable[[JugglerRules], None]) -> None:
        super().__init__(parent, "Rules to try", "Use in the Lab")
        self._rules = rules
        self._then = then
        self.forms = (
            SettingsForm(JugglerRules, without=["Fairness", "Parties"], compact=True),
            SettingsForm(JugglerRules, only=["Fairness"], compact=True),
            SettingsForm(JugglerRules, only=["Parties"], compact=True),
        )
        for form in self.forms:
            form.show_values(rules)
            form.edited.connect(self._change)
        self.setMinimumWidth(930)
        advice = label("The Floor keeps its rules until you adopt these.", "muted")
        self.build(advice, row(*((column(form, None), 1) for form in self.forms), spacing=12))

    def submit(self) -> None:
        self._then(self._rules)

    def _change(self, name: str, value: object) -> None:
        self._rules = self._rules.changed({name: value})
