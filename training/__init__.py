"""Trains the local appraiser, and builds the table of related words."""

import os

# Unless this is set before it loads, ONNX Runtime sends usage reports to its maker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
