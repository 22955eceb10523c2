"""The leaderboard: validates submitted results, ranks them, and writes the page and the tables."""
