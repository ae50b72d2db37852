"""From a tree to a sentence: `Realizer`, over constraints, beam search and later passes."""
