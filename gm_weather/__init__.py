"""GM Weather tracks weather and survival for a RuneQuest or Mythras party."""

VERSION = "4.0.0"
