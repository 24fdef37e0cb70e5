"""How good a tree is: metrics, cross-validation, importance and diagnostics."""
