from enum import StrEnum, auto


class RefusalCode(StrEnum):
    """What a program can tell refusals apart by, since their words may change."""

    AGAINST_THE_RULES = auto()
    INVALID_INPUT = auto()
    NOT_A_MEMBER = auto()
    NOT_ALLOWED = auto()
    NOT_FOUND = auto()
    ARCHIVED = auto()
    OUT_OF_DATE = auto()
    QUOTE_CHANGED = auto()
    CANNOT_AFFORD = auto()


class Refusal(Exception):
    """The rules do not allow this. The message is for the player, and says what would be allowed."""

    def __init__(
        self, message: str, code: RefusalCode = RefusalCode.AGAINST_THE_RULES, field: str = ""
    ) -> None:
        super().__init__(message)
        self.code = code
        self.field = field  # The command's parameter that is at fault, if one is.
