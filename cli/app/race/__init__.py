"""The race on a board of any kind: its beats, what is selected, and what is on the table."""
