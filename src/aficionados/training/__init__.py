"""Training an encoder to give a character like vectors in the two halves of a novel."""

from pathlib import Path

ELTEC = Path("dataset/eltec")
