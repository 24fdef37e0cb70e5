"""A tree as a picture, as text or as code."""
