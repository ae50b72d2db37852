"""Grammar edits, from tree to tree: tense, aspect, voice, negation, questions and number."""
