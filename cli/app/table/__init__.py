"""One match as a player meets it: its state, its actions and its notices."""
