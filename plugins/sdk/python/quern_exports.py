"""The component's entry point: each interface of `quern:plugin`, over the class `Plugin` in `plugin.py`."""

import json
import traceback
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache, wraps
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from quern_plugin import Diagnosis, Failure, PluginError


def _bindings(name: str) -> Any:
    """A generated module, which exists only if the plugin's world has that interface."""
    return import_module(name) if find_spec(name) else None


Err = _bindings("componentize_py_types").Err
types = _bindings("wit_world.imports.types")
host_sql = _bindings("wit_world.imports.host_sql")
normalizer = _bindings("wit_world.exports.key_normalizer")
extractor = _bindings("wit_world.exports.text_extractor")
rewriter = _bindings("wit_world.exports.dialect_rewriter")
classifier = _bindings("wit_world.exports.failure_classifier")
tool = _bindings("wit_world.exports.tool")
Plugin = import_module("plugin").Plugin

T = TypeVar("T")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(maxsize=8)
def _configured(options: str) -> Any:
    try:
        return Plugin(**json.loads(options))
    except TypeError as cause:
        raise PluginError(f"wrong options: {cause}") from cause


def _exported(method: Callable[..., Any]) -> Callable[..., Any]:
    """Builds the plugin from the last argument, and returns any exception as the plugin's error."""

    @wraps(method)
    def call(self: object, *arguments: Any) -> Any:
        try:
            return method(self, _configured(arguments[-1]), *arguments[:-1])
        except PluginError as error:
            raise Err(types.Error(str(error), error.hint)) from error
        except Exception as error:
            frames = [
                (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
            ]
            places = [f" (plugin.py:{line})" for file, line in frames if file.endswith("/plugin.py")]
            raise Err(types.Error(f"{type(error).__name__}: {error}{''.join(places[-1:])}", None)) from error

    return call


def _unpacked(texts: Any) -> list[str]:
    return [texts.bytes[start:end].decode() for start, end in pairwise([0, *texts.ends])]


def _checked(value: object, expected: type[T]) -> T:
    """A value of the wrong type would otherwise end the instance with no explanation."""
    if not isinstance(value, expected):
        raise PluginError(f"returned {value!r}, which is no {expected.__name__}")
    return value


class KeyNormalizer:
    @_exported
    def normalize(self, plugin: Any, keys: Any) -> Any:
        found = [plugin.normalize(key) for key in _unpacked(keys)]
        encoded = [b"" if key is None else _checked(key, str).encode() for key in found]
        canonical = types.Texts(b"".join(encoded), list(accumulate(map(len, encoded))))
        return normalizer.Keys(canonical, [position for position, key in enumerate(found) if key is None])

    @_exported
    def sql_form(self, plugin: Any, dialect: str) -> Any:
        return plugin.sql_form(dialect)


def _microseconds(time: datetime) -> int:
    return (time.replace(tzinfo=time.tzinfo or UTC) - EPOCH) // timedelta(microseconds=1)


VALUES: dict[str, Callable[[Any], Any]] = {
    "text": lambda value: extractor.Value_Text(_checked(value, str)),
    "integer": lambda value: extractor.Value_Integer(_checked(value, int)),
    "double": lambda value: extractor.Value_Double(float(value)),
    "boolean": lambda value: extractor.Value_Boolean(_checked(value, bool)),
    "date": lambda value: extractor.Value_Date(_checked(value, date).toordinal() - EPOCH.toordinal()),
    "timestamp": lambda value: extractor.Value_Timestamp(_microseconds(_checked(value, datetime))),
    "json": lambda value: extractor.Value_Json(json.dumps(value, allow_nan=False)),
    "text_list": lambda value: extractor.Value_TextList(
        [_checked(item, str) for item in _checked(value, list)]
    ),
}


class TextExtractor:
    @_exported
    def result_type(self, plugin: Any) -> Any:
        return extractor.ValueType[plugin.result_type().upper()]

    @_exported
    def settle(self, plugin: Any, texts: Any) -> Any:
        settled = plugin.settle(_unpacked(texts))
        return settled and extractor.Settlement(json.dumps(settled[0]), settled[1])

    @_exported
    def extract(self, plugin: Any, texts: Any) -> Any:
        typed = VALUES[plugin.result_type()]
        return [None if value is None else typed(value) for value in map(plugin.extract, _unpacked(texts))]


class UnitConverter:
    @_exported
    def dimension(self, plugin: Any, unit: str) -> Any:
        return plugin.dimension(unit)

    @_exported
    def convert(self, plugin: Any, values: list[float], source: str, target: str) -> Any:
        converted = plugin.convert(values, source, target)
        return converted and [float(value) for value in converted]


class DialectRewriter:
    @_exported
    def rewrite(self, plugin: Any, sql: str, source: str, target: str) -> Any:
        rewritten = plugin.rewrite(sql, source, target)
        return rewritten and rewriter.Rewritten(_checked(rewritten[0], str), _checked(rewritten[1], list))


class FailureClassifier:
    @_exported
    def classify(self, plugin: Any, failure: Any) -> Any:
        tables = {table.name: table.columns for table in failure.tables}
        found = plugin.classify(
            Failure(**{**vars(failure), "facts": json.loads(failure.facts), "tables": tables})
        )
        if found is None:
            return None
        failure_class = classifier.FailureClass[_checked(found, Diagnosis).failure_class.upper()]
        return classifier.Diagnosis(failure_class, classifier.Recovery[found.action.upper()], found.hint)


def _query(sql: str, params: list[Any]) -> Any:
    try:
        return json.loads(host_sql.query(sql, json.dumps(params)))
    except Err as error:
        raise PluginError(error.value.message, error.value.hint) from error


class Tool:
    @_exported
    def describe(self, plugin: Any) -> Any:
        return tool.Description(plugin.summary(), json.dumps(plugin.parameters()))

    @_exported
    def call(self, plugin: Any, arguments: str) -> Any:
        return json.dumps(plugin.call(json.loads(arguments), _query), allow_nan=False)
