"""The co-occurrence graph."""
