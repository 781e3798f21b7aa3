"""How far a typed word is from the one that was meant."""

from functools import lru_cache

# What a slip costs, in edits. Fingers oftener miss or swap a letter than hit one that has no place in the word.
_SWAPPED, _MISSED, _DOUBLED, _STRAY, _REPLACED = 0.8, 0.85, 0.8, 0.95, 1.0
_FAR = float("inf")


def slip_cost(typed: str, meant: str, edits: int) -> float:
    """The cost of the cheapest way from `meant` to `typed` in at most so many edits; infinite if there is none."""
    if typed == meant:
        return 0
    if edits == 0 or abs(len(typed) - len(meant)) > edits:
        return _FAR
    same = 0
    while typed[same : same + 1] == meant[same : same + 1]:
        same += 1
    is_doubled = same > 0 and typed[same : same + 1] == typed[same - 1]
    typed, meant = typed[same:], meant[same:]
    ways = [(_MISSED, 0, 1), (_DOUBLED if is_doubled else _STRAY, 1, 0), (_REPLACED, 1, 1)]
    if typed[:2] == meant[1::-1]:
        ways.append((_SWAPPED, 2, 2))
    return min(cost + slip_cost(typed[skip:], meant[skip_meant:], edits - 1) for cost, skip, skip_meant in ways)


@lru_cache(maxsize=1 << 13)
def letter_set(word: str) -> int:
    """A bit for each letter. An edit adds one at most and takes one away at most, which rules out most words fast."""
    return sum({1 << (ord(letter) % 32) for letter in word})
