"""Repair orders (R1 to R8): what is wrong with a unit, what can be done here, and at what price."""
