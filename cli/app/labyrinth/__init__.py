"""Labyrinth and its duel on a board of any kind: the beats, what is selected, and what is on the table."""
