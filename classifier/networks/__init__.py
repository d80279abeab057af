"""The two shipped neural networks, run by ONNX Runtime."""
