"""Paints Labyrinth and its duel in cells."""
