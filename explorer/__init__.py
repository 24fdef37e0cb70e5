"""Tree Explorer: decision trees that explain themselves."""
