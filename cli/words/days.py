"""Sentences about matches over days, and about mail that waits on the relays."""

from cli.words.grammar import counted

FORESEEING = (
    "Nobody can rig a die, but someone who alters their game could foresee the dice of their own visit."
)
YOUR_MOVE = "Your move in Deepdraft!"


def pace(days: int) -> str:
    return f"{counted(days, 'day')} a move"


def terms(days: int) -> str:
    return (
        f"This match is played over days, so you need never be here together. If a move takes more than "
        f"{counted(days, 'day')}, the other player may claim the match."
    )


def safe_to_close(relays: int, rival: str) -> str:
    return f"It is safe to close. All that {rival} needs is waiting on {counted(relays, 'relay')}."


def how_to_invite(friend: str | None) -> str:
    way = f"{friend} will find your challenge in My games." if friend else "Send your friend the invitation."
    return f"{way} You may close the game: the match begins once they accept."
