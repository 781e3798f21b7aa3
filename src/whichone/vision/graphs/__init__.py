"""The pretrained networks as OpenVINO graphs, built straight from their safetensors, so that nothing needs torch."""
