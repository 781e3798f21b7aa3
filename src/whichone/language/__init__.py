"""Words to descriptions. Knows nothing of pixels."""
