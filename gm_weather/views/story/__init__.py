"""Tells the log as a story in prose that has no figures in it.

Start with `phrases`, which lists all that can be told. `reader` finds those events in the log, `plot` chooses
and orders them, and `words` makes sentences of them.
"""
