"""What happens to a campaign: advances, the GM's edits, the outlook."""
