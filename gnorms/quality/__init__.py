"""Quality checks after every stage."""
