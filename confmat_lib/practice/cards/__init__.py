"""A card: a question, a place to answer it, and what is said back. Only `widget` needs Jupyter."""
