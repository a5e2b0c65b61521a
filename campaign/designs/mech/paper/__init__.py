"""The printed record sheet of a 'Mech."""
