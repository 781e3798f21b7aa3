"""An entity, a scene and a dialogue to a description."""
