"""Names a kind of mistake, from the action that was played and the better one."""

_DEEDS = {
    "accept": ("accepting a roll", "accept the roll"),
    "cast": ("casting a spell", "cast a spell"),
    "fight": ("fighting", "fight"),
    "flee": ("fleeing", "flee"),
    "go": ("exploring", "explore"),
    "grab": ("grabbing", "grab"),
    "leave": ("leaving a Gatekeeper", "leave"),
    "move": ("moving on", "move on"),
    "roll": ("rolling", "roll"),
    "spend": ("spending a stored die", "spend the stored die"),
    "use": ("using an offer", "use the offer"),
}
_WRONG_ONES = {
    "cast": "casting the wrong spell",
    "draft": "drafting the wrong tile",
    "go": "exploring the wrong space",
    "take": "taking the wrong gift",
}
_AMOUNTS = {"eat": "eating too {} Food", "fight": "committing too {} Strength"}


def kind_of(played: str, better: str) -> str:
    (verb, _, amount), (other, _, better_amount) = played.partition(" "), better.partition(" ")
    if verb != other:
        doing, do = _DEEDS.get(verb, (f"{verb}ing", ""))[0], _DEEDS.get(other, ("", other))[1]
        return f"{doing} when you should {do}"
    if verb in _AMOUNTS and amount.isdigit() and better_amount.isdigit():
        return _AMOUNTS[verb].format("much" if int(amount) > int(better_amount) else "little")
    return _WRONG_ONES.get(verb, f"{verb}ing in the wrong place")
