"""What the workbook remembers of its learner, and how a kernel finds it."""
