"""The commands that build, as functions. Each takes a `Store`, and keywords named as the flags are."""
