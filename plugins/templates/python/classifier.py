from dataclasses import dataclass

from quern_plugin import Classifier, Diagnosis, Failure


@dataclass
class Plugin(Classifier):
    """Its fields are the plugin's options."""

    def classify(self, failure: Failure) -> Diagnosis | None:
        """None leaves the failure to the next classifier."""
        if failure.code == "unknown_column" and "profit" in failure.message:
            return Diagnosis("missing_domain_knowledge", "revise_query", "profit is price less cost")
        return None
