"""'Mechs: their construction, cost and files."""
