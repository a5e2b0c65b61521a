"""Each view turns a request into one service or selector call."""
