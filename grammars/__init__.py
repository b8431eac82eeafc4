"""The Lark grammars, one for each notation."""
