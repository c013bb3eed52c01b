"""The lab: policies that play the real engine."""
