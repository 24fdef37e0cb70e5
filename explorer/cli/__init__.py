"""The command line: `fit`, `predict` and `serve`."""
