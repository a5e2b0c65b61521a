"""U2: what those who take each kind of unit into battle are called."""

from typing import NamedTuple


class CrewWords(NamedTuple):
    noun: str = "pilot"  # Beside its unit: “It has no pilot.”
    title: str = "’Mech pilot"  # By itself, in the middle of a sentence.
    second_skill: str = "Piloting"
    escaped: str = "ejected"  # After a name: “Rook ejected.”
