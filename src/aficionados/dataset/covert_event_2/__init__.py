"""The `covert_event_2` dataset: covert events that were read before they were kept."""

from aficionados.dataset.covert_event_2.sources import files
from aficionados.dataset.covert_event_2.tables import write

__all__ = ["files", "write"]
