"""Reading and writing trees: CoNLL-U, the shared task's files and links."""
