"""The recipe for models/trained/parser.safetensors. Only `network` needs PyTorch."""
