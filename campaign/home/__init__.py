"""The front door, a campaign's home page and the sample campaigns."""
