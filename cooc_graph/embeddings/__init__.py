"""Vectors that stand for what documents mean: made by a model on this machine, or brought by the user."""
