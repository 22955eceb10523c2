"""Writes the findings as Markdown pages, with a computed verdict on each of the papers' claims."""
