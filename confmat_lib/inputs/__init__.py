"""All that a user hands over, checked, and turned into what `metrics` counts.

- For every route: `checks` on arguments, `numbers`, `missing` values, rows of `totals`,
  `spellings` that look alike, and the rules on `labels`.
- Arrays: `arrays` -> `coding` -> `counting` or `scores`. Tables of counts: `crosstabs`.
- Files: `source` or `workbooks` -> `header` and `quotes` -> `columns` of `cells`, or a
  `counts_table` -> `merging`, `cleaning` and `clusters` -> `cases`.
"""
