"""Paints the race in cells."""
