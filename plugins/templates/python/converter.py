from dataclasses import dataclass

from quern_plugin import Converter

SIZES = {"each": 1, "dozen": 12, "gross": 144}


@dataclass
class Plugin(Converter):
    """Its fields are the plugin's options."""

    def dimension(self, unit: str) -> str | None:
        return "count" if unit in SIZES else None

    def convert(self, values: list[float], source: str, target: str) -> list[float] | None:
        """None leaves the units to the next converter."""
        if source not in SIZES or target not in SIZES:
            return None
        return [value * SIZES[source] / SIZES[target] for value in values]
