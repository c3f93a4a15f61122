"""What can be found out about a policy: state-based reasons, summaries and the audit."""
