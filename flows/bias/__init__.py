"""The stages of the bias study."""
