"""Ways to grow a tree."""
