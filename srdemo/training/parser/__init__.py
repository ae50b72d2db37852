"""Training a parser: its examples, its loss, its tables and its scores."""
