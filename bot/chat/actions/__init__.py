"""What a button and its slash command share: call one use case, and show the result."""
