"""Fine-tuning BART: one loop, with its recipe, data and checkpoints."""
