"""Users' text made safe for CSV and LaTeX, differences between sentences, and counts in words."""
