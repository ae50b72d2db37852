"""What follows a first search: retries, rescoring of near ties, and the rules of grammar."""
