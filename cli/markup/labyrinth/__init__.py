"""Labyrinth and its duel as HTML."""
