"""Showing a result in a terminal or on a page."""
