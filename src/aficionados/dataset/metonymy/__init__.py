"""The metonymy dataset: the dissertation's judged phrases, and the covert events."""
