from dataclasses import dataclass

from quern_plugin import Rewriter


@dataclass
class Plugin(Rewriter):
    """Its fields are the plugin's options."""

    def rewrite(self, sql: str, source: str, target: str) -> tuple[str, list[str]] | None:
        """None leaves the query to the next rewriter. Past a query's first word, parse it."""
        first, _, rest = sql.lstrip().partition(" ")
        return (f"SELECT {rest}", ["SEL became SELECT"]) if first == "SEL" else None
