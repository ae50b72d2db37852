"""The Studies page's form and panels."""
