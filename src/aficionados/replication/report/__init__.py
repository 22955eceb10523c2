"""From the findings to Markdown pages, with a computed verdict on each claim."""
