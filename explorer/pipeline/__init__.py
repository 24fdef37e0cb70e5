"""A recipe followed from file to pruned tree, and the saved form of the result."""
