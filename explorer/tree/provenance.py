"""Where a tree came from, and what its values mean."""

from dataclasses import dataclass
from enum import StrEnum

from explorer.tree.dataset import Schema


class ValueKind(StrEnum):
    """What `Tree.value` holds for each node."""

    CLASS_WEIGHTS = "class-weights"
    MEAN = "mean"  # of the target
    CONTRIBUTION = "contribution"  # what one tree of a boosted ensemble adds to the score

    @classmethod
    def usual_for(cls, schema: Schema) -> "ValueKind":
        return cls.MEAN if schema.is_regression else cls.CLASS_WEIGHTS


@dataclass(frozen=True)
class Provenance:
    """Each field is the id of a record in one of the builder's tables."""

    algorithm: str = "cart"  # `Tree.impurity` and `Tree.gain` are in its criterion
    grower: str = "greedy"
    pruner: str = "none"  # what was done before any alpha


UNRECORDED = Provenance()  # stands in for that of a tree which was pickled without one
