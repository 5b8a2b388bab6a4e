"""The static book: the lessons, the cheat sheet and the manual, for readers with no kernel."""
