"""The mathematics, on NumPy. Start reading at `formulas.py`.

`binary` and `multiclass` are the matrices, `sweep` and `auc` judge scores, and `intervals`,
`comparison`, `paired` and `clusters` say how sure a result is. `ratings` weighs ordered classes,
`chances` judges their probabilities, `correction` allows for an imperfect test, and
`catalogue` names each metric.

These conventions hold everywhere:

- Rows are the actual classes and columns the predicted ones.
- A case is flagged when `score >= threshold`, so tied scores move together.
- 0/0 is NaN, shown as "undefined" with its reason. It is never 0.
"""
