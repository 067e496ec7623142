"""Write a Quern plugin in Python.

A plugin is the class `Plugin` in `plugin.py`. It derives from the class of each of its kinds, and is
built with its options as keyword arguments. Import everything at the top of the file: there are no
files to import from once it runs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

Value = str | int | float | bool | date | datetime | list[Any] | dict[str, Any]
ValueType = Literal["text", "integer", "double", "boolean", "date", "timestamp", "json", "text_list"]


class PluginError(Exception):
    """Fails the query with a message and, where one is known, the fix."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


class Normalizer(ABC):
    @abstractmethod
    def normalize(self, key: str) -> str | None:
        """The canonical form of a key, or None for a text that holds no key."""

    def sql_form(self, dialect: str) -> str | None:
        """An expression over the column `key` that gives exactly the same for every text."""
        return None


class Extractor(ABC):
    @abstractmethod
    def result_type(self) -> ValueType:
        """The type of every value that `extract` gives."""

    def settle(self, texts: list[str]) -> tuple[dict[str, Any], str | None] | None:
        """Learns from one batch of a column. Returns the options from now on, and what was assumed."""
        return None

    @abstractmethod
    def extract(self, text: str) -> Value | None:
        """None for a text that holds no value."""


class Converter(ABC):
    @abstractmethod
    def dimension(self, unit: str) -> str | None:
        """What the unit measures, such as `mass`, or None for one that this plugin does not know."""

    @abstractmethod
    def convert(self, values: list[float], source: str, target: str) -> list[float] | None:
        """None leaves the units to the next converter."""


class Rewriter(ABC):
    @abstractmethod
    def rewrite(self, sql: str, source: str, target: str) -> tuple[str, list[str]] | None:
        """The new SQL and what was changed. None leaves the query to the next rewriter."""


@dataclass(frozen=True)
class Failure:
    question: str | None
    sql: str
    code: str
    """An error's code or a failed check's name."""
    message: str
    hint: str | None
    facts: dict[str, Any]
    tables: dict[str, list[str]]
    """Each table's columns."""


@dataclass(frozen=True)
class Diagnosis:
    failure_class: str
    """Such as `missing_domain_knowledge`."""
    action: str
    """Such as `look_up_values`."""
    hint: str


class Classifier(ABC):
    @abstractmethod
    def classify(self, failure: Failure) -> Diagnosis | None:
        """None leaves the failure to the next classifier."""


Query = Callable[[str, list[Any]], dict[str, Any]]
"""Runs one read-only statement with its parameters. Gives `columns`, `rows`, `truncated` and `checks`."""


class Tool(ABC):
    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def parameters(self) -> dict[str, Any]:
        """A JSON Schema for the arguments."""

    @abstractmethod
    def call(self, arguments: dict[str, Any], query: Query) -> Any:
        """`query` needs the `sql` grant."""
