"""Choosing one tree, and its views from graph to sentence, as Explore and Learn show them."""
