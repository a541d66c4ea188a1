"""Documents to term numbers: words, repeated passages and phrases."""
