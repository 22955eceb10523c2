"""The tokens of a candidate's sentence, split around its event."""

from typing import Any, NamedTuple

from aficionados.models.pairs.reading import Reading


class Pieces(NamedTuple):
    """The token ids before, of and after an event, and whether any others were cut off."""

    before: tuple[int, ...]
    event: tuple[int, ...]
    after: tuple[int, ...]
    shortened: bool


def split_tokens(tokenizer: Any, reading: Reading, room: int) -> Pieces:
    """Tokenise a sentence, and keep at most `room` tokens around its event."""
    start = len(reading.before + reading.lead)
    encoded = tokenizer(
        "".join(reading), add_special_tokens=False, return_offsets_mapping=True, verbose=False
    )
    ids, offsets = tuple(encoded["input_ids"]), encoded["offset_mapping"]
    first = sum(end <= start for _, end in offsets)
    last = max(first, sum(begin < start + len(reading.event) for begin, _ in offsets))
    event = ids[first:last][:room]
    spare = room - len(event)
    after = ids[last:][: max(spare // 2, spare - first)]
    return Pieces(ids[max(0, first - spare + len(after)) : first], event, after, len(ids) > room)
