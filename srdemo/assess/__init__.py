"""Direct Assessment, from a study's design to its report. It knows only strings and numbers."""
