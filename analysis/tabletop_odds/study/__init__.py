"""What the notebooks share: parameters, saving, claims, plot style and the runner."""
