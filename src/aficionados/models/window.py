"""Cutting a long context around its span."""


def window(text: range, span: range, room: int) -> range:
    """At most `room` positions of `text`, centred on `span`, or its start if it is too long."""
    centred = span.start - max(room - len(span), 0) // 2
    start = max(text.start, min(centred, text.stop - room))
    return range(start, min(start + room, text.stop))
