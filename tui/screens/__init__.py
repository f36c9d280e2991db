"""The app's full screens and panels."""
