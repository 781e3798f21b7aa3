"""The trained reader: text to words, words to a graph of tags and heads, and that graph to a Meaning."""
