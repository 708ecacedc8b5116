"""Sentences about the relays, and about being in touch with the other end."""

from cli.app.match_state import MatchState
from netplay.events import Health, RelayState


def relay_news(relay: RelayState) -> str:
    fault = relay.fault.rstrip(".")
    return {
        Health.CONNECTING: f"Relay {relay.name} is connecting.",
        Health.UP: f"Relay {relay.name} is ready.",
        Health.RETRYING: f"Relay {relay.name} is down, and will be tried again: {fault}.",
        Health.RETIRED: f"Relay {relay.name} cannot be used: {fault}.",
    }[relay.health]


def hold_up(state: MatchState) -> str:
    """What is holding up the match; empty if nothing is."""
    if not (state.started and state.link):
        return ""
    if state.is_cut_off and not any(relay.fault for relay in state.link.relays):
        return "Connecting to the relays."
    if state.is_cut_off:
        return "Your link is down: no relay answers. Reconnecting; no move is lost."
    if not state.rival_is_away:
        return ""
    if state.is_abandoned and not state.is_settled:
        return f"The claim reaches {state.others} when they next open the game. Wait for that, or type quit."
    if state.ended:
        return f"There is no word from {state.others}, who may have left the table."
    return f"Your link is fine, but there is no word from {state.others}. The match will wait."


def link_report(state: MatchState) -> list[str]:
    if state.link is None:
        return ["This game uses no network."]
    return [*map(relay_news, state.link.relays), hold_up(state) or "Nothing is holding up play."]
