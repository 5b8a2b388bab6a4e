"""The plain core's host in a web page. It runs on Pyodide, and tools/site/live calls it."""
