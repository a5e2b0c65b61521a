"""The Fixers’ rules, F1 to F8, over frozen dataclasses. Dice come in as arguments."""
