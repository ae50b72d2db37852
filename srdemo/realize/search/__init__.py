"""One beam search, and the batches that it runs in."""
