"""What the viewer in render/web is sent."""
