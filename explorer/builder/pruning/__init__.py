"""Ways to prune a tree."""
