"""A pack's translations, which lie outside its hash and never change a run."""
