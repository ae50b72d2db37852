"""The process that holds the models, so that the server never imports torch; and long jobs."""
