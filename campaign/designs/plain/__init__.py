"""Plain designs, whose figures the GM states."""
