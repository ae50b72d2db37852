"""BART as a network: weights, subwords, a decoder for beam search, int8 and devices."""
