"""Exports characters' vectors, and finds the characters that are most like a given one."""
