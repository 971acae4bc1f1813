"""Frozen data: everything that a campaign is."""
