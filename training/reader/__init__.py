"""Train the reader from labelled sentences."""
