"""Characters' vectors to take away, and the characters most like a given one."""
