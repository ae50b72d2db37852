"""Small parts of any page: messages, tables, choosers and the rating scale."""
