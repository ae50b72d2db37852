"""The server's own state: who may open what, and what all visitors share."""
