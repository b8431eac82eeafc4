"""The embedded SWI-Prolog, and the modules that run inside it."""
