"""Where each thing of a step ends up."""
