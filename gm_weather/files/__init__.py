"""The campaign file, its safety nets, and importers."""
