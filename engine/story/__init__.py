"""Events and forecasts as sentences. Plain text: whoever shows it adds the styling."""
