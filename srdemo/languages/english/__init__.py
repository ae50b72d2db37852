"""English, by rule: word forms, spacing, function words and agreement."""
