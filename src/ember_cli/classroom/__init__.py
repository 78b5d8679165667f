"""Mark the folders of a whole class."""
