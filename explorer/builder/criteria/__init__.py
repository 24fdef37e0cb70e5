"""What a split is scored by."""
