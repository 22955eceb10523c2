"""Loading a model, calling it and caching its answers."""
