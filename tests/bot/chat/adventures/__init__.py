"""The sample adventures, played in Discord."""
