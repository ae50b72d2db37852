"""The Results page's panels."""
