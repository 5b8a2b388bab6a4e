"""All that a user hands over, checked, and turned into what `metrics` counts.

- Single values: `checks` for arguments, `numbers` for typed numbers, `totals` for rows of totals.
- Arrays: `arrays` -> `coding` and `labels` -> `counting` or `scores`. Tables: `crosstabs`.
- Files: `source` -> `header` -> `columns` or `counts_table` -> `spellings` and `cleaning` ->
  `cases`. `survey` guesses what each column is.
"""
