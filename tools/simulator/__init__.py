"""Runs the real protocol code through loss, crashes and cheats, with no sockets. A seed repeats a match."""
