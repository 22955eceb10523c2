"""From submitted results to the page."""
