"""The classic rules."""
