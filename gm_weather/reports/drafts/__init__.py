"""What the editors hold while the GM types: the rule book, climates and calendars as text."""
