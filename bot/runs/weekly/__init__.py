"""The weekly road: one seed for every server, and one ranked attempt a person."""
