"""How a tree is made: criteria, split search, growth and pruning."""
