"""The demo: the real bot, engine and database on a server that simcord simulates."""
