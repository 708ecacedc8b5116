"""The commands that only print."""
