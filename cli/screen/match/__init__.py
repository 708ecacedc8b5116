"""A match on the screen: the lobby, the table, and all that stands round a game's board."""
