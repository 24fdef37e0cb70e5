"""What one tree does in its ensemble."""

from explorer.render.panels.class_distribution import class_label
from explorer.text.messages import tr
from explorer.tree.ensemble import Ensemble


def score_class(ensemble: Ensemble, score: int) -> int:
    """Return the class that one of a booster's scores is for. A single score is for the second of two."""
    return 1 if ensemble.boosting and len(ensemble.boosting.start) == 1 else score


def score_label(ensemble: Ensemble, score: int) -> str:
    schema = ensemble.schema
    return schema.target.name if schema.is_regression else class_label(schema, score_class(ensemble, score))


def role_text(ensemble: Ensemble, index: int) -> str:
    if not ensemble.boosting:
        return tr("Its answer is averaged with those of the other trees.")
    name = score_label(ensemble, int(ensemble.boosting.score_of_tree[index]))
    return tr("Its leaves add to the score of {name}.", name=name)
