"""The pages away from a live match."""
