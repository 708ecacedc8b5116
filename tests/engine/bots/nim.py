"""A game that the bots have never heard of: take 1 to 3 sticks, and whoever takes the last one wins."""

from copy import copy

from engine import Game, Result


class Nim(Game):
    name = "nim"
    seats = 2
    rules_version = 1
    options = None

    def __init__(self, sticks, actor=0):
        self.sticks, self.actor, self.result = sticks, actor, None

    def legal(self):
        return [f"take {n}" for n in (1, 2, 3) if n <= self.sticks]

    def apply(self, action):
        self.sticks -= int(action[-1])
        if self.sticks:
            self.actor = 1 - self.actor
        else:
            self.result, self.actor = Result(self.actor, (0, 0), "last stick"), None
        return []

    def state(self):
        return {"sticks": self.sticks, "actor": self.actor}

    def copy(self):
        return copy(self)
