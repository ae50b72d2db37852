"""From text to trees: splitting it, and the parser's network and decoding."""
