"""illocute works out what a speaker wants, and shows why."""
