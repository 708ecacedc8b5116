from netplay.relays.config import shipped_relays
from netplay.relays.faults import Cause, Fault
from netplay.relays.logins import Keyring
from netplay.relays.relay import Relay

URL = "mqtt+wss://relay.example.org/mqtt"
BARE, KEPT = Relay("club", URL), Relay("club", URL, "member", "secret")


async def never(relay):
    raise AssertionError(f"{relay} was asked about.")


async def test_a_kept_login_of_the_first_format_goes_to_its_own_relay_alone(home):
    (home / "logins.json").write_text('{"mqtt+wss://relay.example.org/mqtt": ["member", "secret"]}')
    keyring, listed = Keyring(never), Relay("club", URL, "old", "old")
    assert keyring.first_try(BARE) == KEPT
    assert keyring.first_try(Relay("club", URL.replace("wss", "ws"))).password is None
    assert (keyring.first_try(listed), await keyring.mended(listed)) == (listed, KEPT)


async def test_a_damaged_file_is_asked_for_again_and_replaced(home):
    async def ask(relay):
        return "member", "secret"

    (home / "logins.json").write_text("[")
    assert await Keyring(ask).mended(BARE) == Keyring(never).first_try(BARE) == KEPT


def test_only_a_private_relays_refusal_of_a_login_is_asked_about():
    keyring, refusal = Keyring(never), Fault(Cause.LOGIN)
    assert keyring.may_mend(BARE, refusal)
    assert not keyring.may_mend(BARE, Fault(Cause.TIMEOUT))
    assert not keyring.may_mend(shipped_relays().relays[0], refusal)
    assert not Keyring().may_mend(BARE, refusal)
