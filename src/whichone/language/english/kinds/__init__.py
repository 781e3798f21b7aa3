"""What things are: the chance that a word is true of a label. `training/kinds` fits it."""
