"""Starting a run: the command, the chooser, and what follows from either."""
