"""What each D&D notebook accepts, computes, draws and says."""
