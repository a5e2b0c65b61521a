"""Arguments for `only()`. Building a query costs by the column, and a list seldom needs more than a name."""


def person_by_name(path: str) -> list[str]:
    return [f"{path}__{name}" for name in ("username", "first_name", "is_guest")]


def army_by_name(path: str) -> list[str]:
    """With who runs it, and who may see it."""
    return [f"{path}__campaign", f"{path}__name", f"{path}__is_hidden", *person_by_name(f"{path}__player")]
