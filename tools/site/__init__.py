"""The site: the lessons, live in the browser, with the cheat sheet and the manual."""
