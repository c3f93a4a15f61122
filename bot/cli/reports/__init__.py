"""What `train`, `table` and `audit` print and write."""
