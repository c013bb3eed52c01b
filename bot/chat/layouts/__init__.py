"""What each message looks like. Layouts read what they are given and change nothing."""
