"""Pages for the table: the exposure log, the almanac and the GM's screen."""
