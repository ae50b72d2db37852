"""Dependency trees: the two tracks, linearizing and editing. It knows no language."""
