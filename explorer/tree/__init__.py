"""What a tree is: its data, splits, nodes and conditions, and how rows pass through it."""
