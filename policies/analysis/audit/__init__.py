"""How far the paper's estimators are from the truth."""
