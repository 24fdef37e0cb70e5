"""Guided lessons: data files whose steps set up the app, with every figure computed."""
