"""All that pictures and rooms differ in: what can be measured there, and which way each word points."""
