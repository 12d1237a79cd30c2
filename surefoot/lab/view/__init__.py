"""A search or a comparison as one page that opens from disk, and a search as a graph file."""
