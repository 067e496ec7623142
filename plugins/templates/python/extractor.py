import re
from dataclasses import dataclass

from quern_plugin import Extractor, ValueType


@dataclass
class Plugin(Extractor):
    """Its fields are the plugin's options."""

    def result_type(self) -> ValueType:
        return "integer"

    def extract(self, text: str) -> int | None:
        """The number after a `#`. None is a text that holds no value, which Quern counts."""
        found = re.search(r"#([0-9]+)", text)
        return int(found[1]) if found else None
