"""What the API takes and gives. A field may be added, but never changed or removed."""
