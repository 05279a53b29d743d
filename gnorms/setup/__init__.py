"""From a user's files to a study that is ready to run."""
