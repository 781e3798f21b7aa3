"""What the server takes on. docs/http.md lists these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bounds:
    upload_bytes: int = 50 << 20
    json_bytes: int = 64 << 10
    queue: int = 64  # requests that are waiting or being answered
    scenes: int = 64
    conversations: int = 64
    turns: int = 5_000  # in one conversation
    views: int = 200
    idle_seconds: float = 30 * 60
