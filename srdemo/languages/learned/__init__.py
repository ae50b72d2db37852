"""A language with no rules written for it: all that it knows was learned from a treebank."""
