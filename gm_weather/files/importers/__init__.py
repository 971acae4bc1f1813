"""Characters from spreadsheets, encounter files and stat blocks."""
