"""The history as tables for research, written a site at a time."""
