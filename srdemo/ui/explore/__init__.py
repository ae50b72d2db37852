"""The Explore page's tools and ratings."""
