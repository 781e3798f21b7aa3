"""A description and a scene to a resolution, without words."""
