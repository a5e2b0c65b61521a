"""What printed record sheets are made of, whatever the kind of unit."""
