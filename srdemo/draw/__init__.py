"""A tree as a graph or as arcs, in DOT, SVG and TikZ."""
