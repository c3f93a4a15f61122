"""From ratings to findings: statistics, simulation and the report."""
