"""The raters' page, which is plain HTML and not a Streamlit script."""
