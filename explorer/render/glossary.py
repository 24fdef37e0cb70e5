"""One plain sentence for each term and criterion, used wherever it is shown."""

from explorer.tree.tree import Origin

TERMS = {
    "entropy": "How mixed the classes are, in bits: 0 when all rows agree, 1 for two classes half and half.",
    "Gini": "The chance that two rows drawn from here differ in class: 0 when all rows agree.",
    "squared error": "The mean of the squared distances from the rows' targets to their mean: their variance.",
    "spread": "The standard deviation: how far a typical row's target lies from the mean.",
    "gain": "How much the split lowers the impurity: the node's own, less the weighted mean of its branches'.",
    "Gini decrease": "CART's gain: the node's own Gini, less the weighted mean of its branches'.",
    "split information": "The entropy of the branches' sizes: large when a split makes many small branches.",
    "gain ratio": "Gain divided by split information, which marks down splits with many branches.",
    "alpha": "The price of one leaf. A branch is pruned when it saves less cost than its extra leaves are priced at.",
    "ccp_alpha": "The same alpha as scikit-learn spells it: divided by the number of training rows.",
    "cross-validation": (
        "Grow ten trees, each without a tenth of the training rows, and score each on the rows it did not see. "
        "Its choice is the smallest tree within one standard error of the top score."
    ),
    "held out": "Rows kept out of training, so that the tree can be scored on rows it never saw.",
}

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

CRITERIA = {
    "id3": "Most information gain; a branch for each category.",
    "gain-ratio": "ID3, with gain marked down for many branches.",
    "c4.5": "Gain ratio with guards and its own pruning, as Weka's J48.",
    "cart": "Two branches a split, by Gini or, for a number, squared error.",
    "cart-entropy": "Two branches a split, by entropy.",
}

WHY_A_LEAF = {
    Origin.PURE: "It is pure: all its rows agree, so there is nothing left to ask.",
    Origin.MAX_DEPTH: "It lies at the greatest depth that the limits allow.",
    Origin.NO_CANDIDATE: "No column is left that offers an allowed split of these rows.",
    Origin.MIN_GAIN: "Its best split gains less than the least gain that the limits ask for.",
    Origin.TOO_LIGHT: "It has too few rows to fill two leaves of the least size.",
    Origin.COLLAPSED: "C4.5 undid the splits below it, as they made no fewer training errors.",
    Origin.ERROR_PRUNED: "C4.5's own pruning cut it: the leaf's estimated errors are no worse than its branches'.",
    Origin.BY_HAND: "It was left a leaf by hand.",
}
PRUNED = "Pruned at this alpha: its branches save less than their extra leaves cost."
