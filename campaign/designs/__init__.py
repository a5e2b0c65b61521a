"""What units are built as, and the files that describe them. Nothing here knows Django."""
