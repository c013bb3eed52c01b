"""The game: no Discord, no database, no clock."""
