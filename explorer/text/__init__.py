"""All that is worded for a reader, and its translation."""
