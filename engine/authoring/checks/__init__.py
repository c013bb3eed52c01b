"""The checks that `backseat pack check` makes of a pack."""
