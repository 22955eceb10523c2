"""The page on which a person reads a work with its cast marked, and sees what was left out."""
