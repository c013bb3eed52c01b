"""Settings, logs, health, metrics and the admin routes."""
