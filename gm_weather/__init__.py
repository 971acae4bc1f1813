"""Weather and survival for a RuneQuest or Mythras party."""

VERSION = "1.0.0"
