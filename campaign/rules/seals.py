"""A short name for some facts, so that a later copy can be told to be the same or not."""

import hashlib
import json


def seal_of(facts: object) -> str:
    """Of what JSON can hold. Keys are sorted, since PostgreSQL does not keep their order."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
