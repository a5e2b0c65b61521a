"""What every page shares: access, the frame, forms, live updates and limits."""
