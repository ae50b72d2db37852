"""The example trees."""
