"""The textbook's terms, each with one plain sentence of help that goes wherever the term is shown."""

from dataclasses import dataclass

from explorer.text.messages import Message


@dataclass(frozen=True)
class Term:
    name: Message
    help: Message


STANDARD_DEVIATION = Term(
    Message("standard deviation"), Message("The spread: how far a typical row's target lies from the mean.")
)
SPLIT_INFORMATION = Term(
    Message("split information"),
    Message("The entropy of the branches' sizes: large when a split makes many small branches."),
)
GAIN_RATIO = Term(
    Message("gain ratio"), Message("Gain divided by split information, which marks down splits with many branches.")
)
ALPHA = Term(
    Message("alpha"),
    Message("The price of one leaf. A branch is pruned when it saves less cost than its extra leaves are priced at."),
)
CCP_ALPHA = Term(
    Message("ccp_alpha"), Message("The same alpha as scikit-learn spells it: divided by the number of training rows.")
)
CROSS_VALIDATION = Term(
    Message("cross-validation"),
    Message(
        "Grow ten trees, each without a tenth of the training rows, and score each on the rows it did not see. "
        "Its choice is the smallest tree within one standard error of the top score."
    ),
)
HELD_OUT_ROWS = Term(
    Message("held-out rows"), Message("Rows kept out of training, so that the tree can be scored on rows it never saw.")
)

ACCURACY = Term(Message("accuracy"), Message("The share of the rows whose class is predicted rightly."))
BALANCED_ACCURACY = Term(
    Message("balanced accuracy"),
    Message("The mean of the classes' recalls, so that a rare class counts as much as a common one."),
)
PRECISION = Term(Message("precision"), Message("Of the rows predicted to be this class, the share that really are."))
RECALL = Term(Message("recall"), Message("Of the rows that really are this class, the share that the tree finds."))
F1 = Term(Message("F1"), Message("One figure for both: their harmonic mean, high only if both are."))
RMSE = Term(Message("RMSE"), Message("The root of the mean squared error: a typical miss, in the target's own units."))
MEAN_ABSOLUTE_ERROR = Term(
    Message("mean absolute error"),
    Message("The mean size of a miss, which a few large misses sway less than they do the RMSE."),
)
R_SQUARED = Term(
    Message("R²"),
    Message("The share of the target's variance that the tree explains: 1 is perfect, 0 no better than the mean."),
)
STANDARD_ERROR = Term(
    Message("standard error"), Message("How far the score might move by chance alone, on other rows of the same kind.")
)
CONFUSION_MATRIX = Term(
    Message("confusion matrix"), Message("Rows by actual and predicted class; mistakes lie off the diagonal.")
)
ROC_CURVE = Term(
    Message("ROC curve"),
    Message("Calling more rows positive finds more real ones, and more false positives; this shows the trade."),
)
AUC = Term(
    Message("AUC"),
    Message(
        "The chance that a positive row gets a higher probability than another row: 0.5 is guessing, 1 is perfect."
    ),
)
FALSE_POSITIVE_RATE = Term(
    Message("false positive rate"),
    Message("False alarms: of the rows that are not positive, the share that the tree calls positive."),
)
IMPURITY_IMPORTANCE = Term(
    Message("impurity importance"),
    Message("Each column's share of the impurity that the splits remove. It flatters columns of many values."),
)
PERMUTATION_IMPORTANCE = Term(
    Message("permutation importance"),
    Message("How much worse the score gets when one column's values are shuffled among the rows."),
)
