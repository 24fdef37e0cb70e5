"""A tree as a file, and back."""
