"""How a match is agreed, carried and kept. Knows no game by name."""
