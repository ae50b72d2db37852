"""From treebanks to a realizer's model folder."""
