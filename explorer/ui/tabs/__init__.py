"""A folder for each tab of the app."""
