"""The messages that the bot posts in a channel. Rendering one changes nothing.

A turn and its picture are in the run's locale, whoever asks for them. The rest is in the current
locale, which the outbox sets to the run's.
"""
