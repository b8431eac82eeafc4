% The words that every knowledge base can read. docs/english.md describes the entries.
:- ensure_loaded(lexicon/spellings).
:- ensure_loaded(lexicon/function_words).
:- ensure_loaded(lexicon/attitudes).
:- ensure_loaded(lexicon/verbs).
:- ensure_loaded(lexicon/nouns).
:- ensure_loaded(lexicon/remarks).
