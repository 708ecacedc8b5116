"""Small things that many screens draw."""
