"""The parts of the board. Each draws one region from a `Scene`."""
