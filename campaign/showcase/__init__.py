"""The public page, on which a GM shows the campaign to people who are not in it."""
