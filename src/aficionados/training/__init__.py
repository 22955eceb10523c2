"""Training an encoder so that a character's two halves of a novel get like vectors."""

from pathlib import Path

ELTEC = Path("dataset/eltec")
