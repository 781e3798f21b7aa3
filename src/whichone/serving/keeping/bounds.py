"""What the server takes on. docs/http.md lists these."""

from dataclasses import dataclass

from whichone.core.errors import InputError, WhichoneError


class FullError(WhichoneError):
    """No more can be kept until something goes."""


class TooLargeError(InputError):
    """What was sent would pass a bound by itself."""


@dataclass(frozen=True)
class Bounds:
    upload_bytes: int = 50 << 20
    json_bytes: int = 64 << 10
    queue: int = 64  # requests that have arrived whole, and are waiting or being answered
    scenes: int = 64
    conversations: int = 64
    turns: int = 5_000  # in one conversation
    views: int = 200
    remembered_bytes: int = 2 << 20  # of the phrases that a conversation remembers, which resuming reads again
    idle_seconds: float = 30 * 60
    stall_seconds: float = 10  # how far a body may fall behind the slowest pace
    slowest_bytes_a_second: int = 32 << 10
    arriving_bytes: int = 1 << 30  # of all bodies that are still on their way
    # Bytes of memory, which for parsed JSON are up to forty times those of its text.
    scene_memory: int = 128 << 20
    conversation_memory: int = 256 << 20
    kept_memory: int = 512 << 20  # all scenes and conversations together

    # A conversation ends at the bounds above. These two leave room for the turns since it was last measured, and for
    # the photo that the page puts into its file. So whatever can be downloaded can be resumed.
    @property
    def resumed_memory(self) -> int:
        """Of a saved conversation when it is parsed, and so also the most that its text may have."""
        return self.conversation_memory + 2 * self.upload_bytes

    @property
    def resumed_remembered_bytes(self) -> int:
        return 2 * self.remembered_bytes
