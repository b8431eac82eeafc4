"""Why an answer holds, how strongly, and why another does not."""
