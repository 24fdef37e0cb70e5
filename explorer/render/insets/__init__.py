"""What a node shows under its name, laid out once for both the diagram and the SVG."""
