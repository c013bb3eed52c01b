"""Packs: their schemas, and how they are read and layered."""
