"""The race as HTML."""
