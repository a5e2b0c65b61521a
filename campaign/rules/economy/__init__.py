"""What contracts, sales, training and freight come to."""
