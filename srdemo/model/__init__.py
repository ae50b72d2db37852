"""What a model is on disk and what it is given: card, folder, base, limits. It needs no torch."""
