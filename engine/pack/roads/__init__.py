"""The geometry of a route: its ways, the road that a run follows, and its heights."""
