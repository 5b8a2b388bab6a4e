"""The ways in which people go wrong, each written once.

Most are functions from a question's numbers to the value that the mistake gives and what to say
about it. A message names what was done and points onward, but never holds the right answer.
Those in capitals are beliefs, with no value: the options of a choice refer to them.
"""
