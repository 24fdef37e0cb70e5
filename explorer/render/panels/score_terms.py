"""One plain sentence for each term of the Evaluate tab, and the words that its views share."""

import math

from explorer.model.study import Part
from explorer.tree.dataset import UNSEEN, Schema
from explorer.tree.words import counted

SCORE_TERMS = {
    "accuracy": "The share of the rows whose class is predicted rightly.",
    "balanced accuracy": "The mean of the classes' recalls, so that a rare class counts as much as a common one.",
    "precision": "Of the rows predicted to be this class, the share that really are.",
    "recall": "Of the rows that really are this class, the share that the tree finds.",
    "F1": "One figure for both: their harmonic mean, high only if both are.",
    "RMSE": "The root of the mean squared error: a typical miss, in the target's own units.",
    "mean absolute error": "The mean size of a miss, which a few large misses sway less than they do the RMSE.",
    "R²": "The share of the target's variance that the tree explains: 1 is perfect, 0 no better than the mean.",
    "standard error": "How far the score might move by chance alone, on other rows of the same kind.",
    "confusion matrix": "Rows by actual and predicted class; mistakes lie off the diagonal.",
    "ROC curve": "Calling more rows positive finds more real ones and raises more false alarms; this shows the trade.",
    "AUC": "The chance that a positive row gets a higher probability than another row: 0.5 is guessing, 1 is perfect.",
    "false alarms": "Of the rows that are not positive, the share that the tree calls positive.",
    "by impurity": "Each column's share of the impurity that the splits remove. It flatters columns of many values.",
    "by shuffling": "How much worse the score gets when one column's values are shuffled among the rows.",
}
NO_FIGURE = "–"


def class_name(schema: Schema, code: int) -> str:
    return "(a new class)" if code == UNSEEN else schema.classes[code]


def rows_of(part: Part) -> str:
    return counted(len(part.data), f"{part.name} row")


def share_text(share: float) -> str:
    """To a tenth of a percent, but never 100% for less."""
    if math.isnan(share):
        return NO_FIGURE
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"
