"""Themes: a hierarchy of phrases over the corpus, after CATHY (Wang et al., KDD 2013)."""
