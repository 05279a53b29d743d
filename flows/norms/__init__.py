"""The stages of the norms study."""
