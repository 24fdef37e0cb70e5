"""Squared error, the criterion for regression. Its proxy is Gini's, `s² / w`, with s the sum of the targets."""

from dataclasses import replace

from explorer.builder.criteria.criterion import GAIN
from explorer.builder.criteria.gini import GINI
from explorer.text.glossary import Term
from explorer.text.messages import Message

# A regression node has no classes, so its impurity is the variance that `TrainingSet.node_values` works out.
SQUARED_ERROR = replace(
    GINI,
    term=Term(
        Message("squared error"),
        Message("The mean of the squared distances from the rows' targets to their mean: their variance."),
    ),
    gain=GAIN,
)


def squared_error_formula(mean: str, sum_of_squares: str, weight: str) -> str:
    return f"Σ(y − {mean})² ÷ {weight} = {sum_of_squares} ÷ {weight}"
