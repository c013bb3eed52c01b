"""Commands, controls, message layouts and delivery: all of discord.py."""
