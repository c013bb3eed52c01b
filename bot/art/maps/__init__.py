"""The route on a map, from nothing but its own coordinates."""
