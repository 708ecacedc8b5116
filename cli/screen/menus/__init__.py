"""Draws each kind of menu."""
