"""Screens that any other may open: a menu's frame, a reader, the help, the settings and the rules."""
