"""Works and pages from today's Project Gutenberg and Wikipedia."""

from aficionados.dataset.live.client import Services
from aficionados.dataset.live.store import fetch_works, fetched_books

__all__ = ["Services", "fetch_works", "fetched_books"]
