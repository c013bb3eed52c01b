"""What the policies think that a change, an option or a way is worth."""
