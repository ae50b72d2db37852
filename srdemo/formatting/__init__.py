"""Users' text made safe for CSV and LaTeX, and spaced for raters; differences, and counts."""
