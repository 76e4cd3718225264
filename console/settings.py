"""Editable settings, each declared once: its default, range, label and help.

Storage, validation and the forms on the Rules screen all follow from the declaration.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from console.errors import Refusal
from console.json_checks import check_choice, check_range, of_kind
from console.words import did_you_mean

T = TypeVar("T", bool, int, float, str)


@dataclass(frozen=True)
class Spec:
    label: str
    help: str
    low: float = 0
    high: float = 1_000_000
    unit: str = ""
    decimals: int = 2
    choices: Mapping[str, str] | None = None  # stored value -> label
    zero: str = ""  # what 0 means, where it is not just a number: "off", "no limit"
    group: str = ""  # a heading in the form

    def spelt(self, value: Any) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        if self.choices:
            return self.choices[value]
        return self.zero if self.zero and not value else f"{value:g} {self.unit}".strip()


def setting(default: T, label: str, help: str, **limits: Any) -> T:
    """Declare a field of a `Settings` class. `limits` are the other fields of `Spec`."""
    return dataclasses.field(default=default, metadata={"spec": Spec(label, help, **limits)})


@dataclass(frozen=True)
class Settings:
    """Base of a frozen dataclass of `setting` fields. An instance is always valid."""

    # Where a league stores them. It is part of the file format, as are the fields' names.
    section: ClassVar[str]
    retired: ClassVar[tuple[str, ...]] = ()  # settings that are gone, which files and commands may still name

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            _check(field.metadata["spec"], type(field.default), getattr(self, field.name))

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return {field.name: field.metadata["spec"] for field in dataclasses.fields(cls)}

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> Self:
        """Missing keys take their defaults, so what an older version stored still opens."""
        return cls().changed(values)

    def changed(self, values: Mapping[str, Any]) -> Self:
        known = self.specs()
        values = {name: value for name, value in values.items() if name not in self.retired}
        for name in values:
            if name not in known:
                raise Refusal(f"There is no setting '{name}'.{did_you_mean(name, known)}")
        return dataclasses.replace(self, **values)

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def _check(spec: Spec, kind: type, value: Any) -> None:
    of_kind(value, kind, spec.label)
    if kind in (int, float):
        check_range(value, spec.low, spec.high, spec.label)
    elif spec.choices is not None:
        check_choice(value, spec.choices, spec.label)
