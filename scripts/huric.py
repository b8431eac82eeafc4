"""Score the `robot` knowledge base on HuRIC commands."""

import hashlib


def is_held_out(identifier: str) -> bool:
    """A third of the commands, chosen by id, are never read while writing the lexicon."""
    return int(hashlib.sha256(identifier.encode()).hexdigest(), 16) % 3 == 0
