"""Questions put to a stored corpus. Each function takes a `Store`, and most return rows."""
