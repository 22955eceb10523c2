"""The first release's path to the BNC reader."""

from aficionados.corpora.bnc import read_bnc

__all__ = ["read_bnc"]
