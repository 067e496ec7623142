from dataclasses import dataclass

from quern_plugin import Normalizer


@dataclass
class Plugin(Normalizer):
    """Its fields are the plugin's options."""

    keep_case: bool = False

    def normalize(self, key: str) -> str | None:
        """Two keys match when this gives the same for both. None matches nothing."""
        plain = "".join(character for character in key if character.isalnum())
        return (plain if self.keep_case else plain.upper()) or None
