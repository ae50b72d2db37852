"""What follows a first search: retries, and rescoring of near ties."""
