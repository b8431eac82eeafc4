"""Utterances and their readings. What a speech act is, and when one is performed, is in kb/."""
