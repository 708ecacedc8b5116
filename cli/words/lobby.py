"""What a lobby says of the way to the table."""

from netplay.events import Health, Stage

SAME_WORDS = "If your friend sees the same words, you are in the same match."
SHOWN_AS_WAITING = "Their Friends screen shows that you are waiting."
TELL_THE_CODE = "Tell your friend this code. The match begins when they join."
TOO_EARLY_TO_WATCH = "The room is open. The match begins when the other player joins."
HEALTH = {
    Health.CONNECTING: "connecting",
    Health.UP: "ready",
    Health.RETRYING: "trying again",
    Health.RETIRED: "given up",
}
_STAGES = {
    None: "Reaching a relay",
    Stage.CALLING: "Calling the host",
    Stage.PROVING: "Proving that we both know the code",
    Stage.CONFIRMING: "Taking a seat",
}


def stages(reached: Stage | None, *, with_a_code: bool) -> list[tuple[str, int]]:
    """Each stage of joining, and how far ahead of the one that has been reached it lies."""
    passed = [stage for stage in _STAGES if with_a_code or stage is not Stage.PROVING]
    return [(_STAGES[stage], n - passed.index(reached)) for n, stage in enumerate(passed)]
