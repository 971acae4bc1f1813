"""Generated weather, and the sun."""
