"""The rules. `play.start`, `play.apply`, `play.advance` and `view.view` are the way in."""

RULES_VERSION = 1
