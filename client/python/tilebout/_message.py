"""Reads the protocol's messages from their JSON form, without protobuf."""

from __future__ import annotations

import base64
import json
import re
import reprlib
from collections.abc import Sequence
from typing import Any, TypeVar

from ._arguments import LARGEST_UINT32

Kind = TypeVar("Kind")


class Field:
    """A part of a message, which knows its place for the sake of errors.

    As in protobuf, a field that is absent reads as zero or as empty, and a key
    may be in camelCase or in snake_case.
    """

    def __init__(self, value: Any, place: str = "") -> None:
        self._value = value
        self._place = place

    @staticmethod
    def parse(contents: bytes) -> Field:
        """Takes UTF-8 and UTF-16, with a byte-order mark or without."""
        try:
            return Field(json.loads(contents))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"it is not JSON: {error}") from None

    @property
    def is_present(self) -> bool:
        return self._value is not None

    def __getitem__(self, key: str) -> Field:
        keys: dict[str, Any] = self._as(dict, "a JSON object")
        if key not in keys and not key.islower():
            value = keys.get(re.sub("([A-Z])", r"_\1", key).lower())
        else:
            value = keys.get(key)
        return Field(value, f"{self._place}.{key}".lstrip("."))

    def items(self, count: int | None = None) -> list[Field]:
        values: list[Any] = self._as(list, "a list")
        if count not in (None, len(values)):
            raise self._error(f"a list of {count}")
        return [Field(value, f"{self._place}[{index}]")
                for index, value in enumerate(values)]

    def flag(self) -> bool:
        return self._as(bool, "true or false")

    def text(self) -> str:
        text = self._as(str, "text")
        if re.search("[\ud800-\udfff]", text):
            raise self._error("valid Unicode")
        return text

    def data(self) -> bytes:
        text = self.text().rstrip("=")
        try:
            return base64.b64decode(text + "=" * (-len(text) % 4),
                                    altchars=b"-_", validate=True)
        except ValueError:
            raise self._error("base64") from None

    def number(self, low: int = 0, high: int = LARGEST_UINT32) -> int:
        """A 64-bit number comes as a string."""
        value = self._value if self.is_present else 0
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,20}", value):
            value = int(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise self._error(f"a whole number from {low} to {high}")
        return value

    def optional_number(self, high: int = LARGEST_UINT32) -> int | None:
        return self.number(high=high) if self.is_present else None

    def choice(self, prefix: str, names: Sequence[str]) -> str:
        """Of an enum whose values from 1 up have these names."""
        values = [prefix + name.upper().replace(" ", "_") for name in names]
        if self._value in values:
            return names[values.index(self._value)]
        if type(self._value) is int and 1 <= self._value <= len(names):
            return names[self._value - 1]
        raise self._error("one of " + ", ".join(values))

    def _as(self, kind: type[Kind], wanted: str) -> Kind:
        if not self.is_present:
            return kind()
        if not isinstance(self._value, kind):
            raise self._error(wanted)
        return self._value

    def _error(self, wanted: str) -> ValueError:
        found = reprlib.repr(self._value) if self.is_present else "missing"
        return ValueError(
            f"{self._place or 'it'} must be {wanted}, but is {found}")
