"""Learning norms from people's judgements."""
