"""Words, units, tables and chart geometry for people."""
