"""Pair scorers that need no neural network. They judge an event from corpus counts and WordNet."""
