"""Long-running servers: the page with its HTTP API, the tools for assistants, and what both keep for their clients."""
