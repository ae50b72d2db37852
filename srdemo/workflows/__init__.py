"""Work that crosses packages: evaluating a treebank, making a study, reporting on one."""
