from dataclasses import dataclass
from typing import Any

from quern_plugin import Query, Tool


@dataclass
class Plugin(Tool):
    """Its fields are the plugin's options."""

    def summary(self) -> str:
        return "Counts the words of a text."

    def parameters(self) -> dict[str, Any]:
        return {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}

    def call(self, arguments: dict[str, Any], query: Query) -> Any:
        """With the `sql` grant, `query("SELECT $1", [1])["rows"]` reads a dataset."""
        return {"words": len(arguments["text"].split())}
