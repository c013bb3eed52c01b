"""`backseat pack`: the commands for authors."""
