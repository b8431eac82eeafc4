"""English to literal forms, and back. The words are in kb/, and the grammar in grammars/."""
