"""Adapters for models that other people made: transformers, endpoints and vector files."""
