"""Builders that turn checkpoints into OpenVINO graphs. Importing one imports OpenVINO."""
