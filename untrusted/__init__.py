"""Text that a player, a rival or a relay wrote: made safe to show, and parsed within limits."""
