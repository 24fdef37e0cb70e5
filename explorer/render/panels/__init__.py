"""The tables and sentences of the app's panels."""
