"""Ballots, quorum, deadlines and the use cases. No discord.py and no SQL."""
