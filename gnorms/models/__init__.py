"""Word vectors and classifiers. They take arrays, and know nothing of a study."""
