"""Covert events: sentences whose writer spelt out the event that a metonymy would hide."""
