"""Adapters for models that other people made: transformers, servers, chat models and files."""
