"""Files on disk for what would not fit in memory. They last only as long as the process that made them."""
