"""The Streamlit app: a package for each page, over shared views, widgets and the server."""
