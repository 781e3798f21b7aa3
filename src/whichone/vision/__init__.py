"""Pixels to entities and vectors. Knows nothing of grammar."""

import os

# Importing OpenVINO sends a usage event unless this is set first, and the hub's client reports on its downloads.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
