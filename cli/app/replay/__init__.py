"""A recorded match as a player steps through it."""
