"""The Learn tab's panels, and the bar that leads through a lesson."""
