"""Reading and writing crossword files. A reader splits a stored solution off as the key."""
