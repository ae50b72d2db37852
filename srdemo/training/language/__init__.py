"""Learning a language's tables from its treebank: word forms, spacing and word splitting."""
