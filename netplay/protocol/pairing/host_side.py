"""The host's side of pairing: shows a code, counts wrong guesses, and seats the first joiner."""

from netplay.events import CodeShown
from netplay.protocol.core.effects import CountGuesses
from netplay.protocol.core.session import Part, Session
from netplay.protocol.format import limits
from netplay.protocol.format.messages import RETIRED, TAKEN
from netplay.protocol.log.header import Terms
from netplay.protocol.pairing import code, spake
from netplay.protocol.pairing.handshakes import HostHandshakes
from netplay.protocol.pairing.seating import Seating
from netplay.trouble import Kind, Trouble

_ONCE_THE_CODE_IS_DRAWN = 0.2


def as_host(secret_code: str) -> str:
    """The name under which a host's count is kept, apart from that of a joiner on the same machine."""
    return f"host-{secret_code}"


class HostPairing(Part):
    def __init__(
        self, session: Session, terms: Terms, name: str, first_code: str | None = None, wrong_guesses: int = 0
    ) -> None:
        """A room that is reopened under `first_code` goes on counting from the guesses that it has had."""
        super().__init__(session)
        if wrong_guesses >= limits.GUESSES_PER_CODE:
            first_code, wrong_guesses = code.draw(session.entropy, code.LONG), 0
        self._seating = Seating(session, terms, name, self._on_seated)
        self._wrong_guesses = wrong_guesses
        self._code_is_shown = False
        self._handshakes = self._open(first_code or code.draw(session.entropy, code.SHORT))
        self._give_up = self.deadline(self._on_timeout)

    def on_relay_up(self, relay: str) -> None:
        if not self._code_is_shown:
            self._code_is_shown = True
            self._give_up.set(self.session.timeout)
            self.show(CodeShown(self._handshakes.code))
            self.alarm(self._get_ready).set(_ONCE_THE_CODE_IS_DRAWN)

    def _get_ready(self) -> None:
        spake.load_ahead()
        _ = self._seating.keys

    def _open(self, secret_code: str) -> HostHandshakes:
        return HostHandshakes(self.session, secret_code, self._seating.welcome, self._on_wrong_guess)

    def _on_wrong_guess(self) -> None:
        self._wrong_guesses += 1
        self.save(CountGuesses(as_host(self._handshakes.code), self._wrong_guesses))
        tried = f"Someone tried a wrong code ({self._wrong_guesses} of {limits.GUESSES_PER_CODE})."
        if self._wrong_guesses < limits.GUESSES_PER_CODE:
            self.warn(Kind.WRONG_GUESS, f"{tried} If it was your friend, read the code out again.")
            return
        self.warn(Kind.WRONG_GUESS, f"{tried} That code is retired: give your friend the new, longer one.")
        self._handshakes.shut(RETIRED)
        self._handshakes, self._wrong_guesses = self._open(code.draw(self.session.entropy, code.LONG)), 0
        self.show(CodeShown(self._handshakes.code))

    def _on_seated(self) -> None:
        self.close()
        self._handshakes.shut(TAKEN)
        if self._wrong_guesses:
            self.save(CountGuesses(as_host(self._handshakes.code), 0))

    def _on_timeout(self) -> None:
        raise Trouble(
            Kind.TIMEOUT,
            f"Nobody joined within {self.session.timeout:g} seconds. Host again when your friend is ready.",
        )
