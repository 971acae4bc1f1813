"""Preview, printer and PDF."""
