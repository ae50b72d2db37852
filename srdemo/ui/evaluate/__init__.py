"""The Evaluate page's form, run and panels."""
