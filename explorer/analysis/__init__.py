"""Questions put to a tree: scores, rival splits, cross-validation, what-if."""
