"""English: its word lists, and how it is read and written. Other layers reach it through `ENGLISH`."""
