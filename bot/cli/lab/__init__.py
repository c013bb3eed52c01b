"""`backseat lab`: its commands, its worker pool and its report."""
