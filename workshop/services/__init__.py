"""Every write the workshop makes."""
