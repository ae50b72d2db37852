"""The `study` commands, which do what the Studies page does."""
