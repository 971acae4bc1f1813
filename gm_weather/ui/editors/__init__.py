"""Editors for the rule book, climates and calendars."""
