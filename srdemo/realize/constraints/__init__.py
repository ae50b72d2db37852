"""Constrained decoding: which subwords may come next."""
