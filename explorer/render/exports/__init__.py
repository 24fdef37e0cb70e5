"""A tree as a file: pictures, text and code."""
