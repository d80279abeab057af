"""Training the two shipped networks. It needs PyTorch, and in practice a GPU."""
