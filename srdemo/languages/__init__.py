"""All that depends on a language, behind `Language`. `registry` chooses one by its code."""
