"""The neural networks: pictures and text in, vectors out. See docs/networks.md."""

import os
import sys

# Importing OpenVINO sends a usage event, unless this module cannot be imported.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
