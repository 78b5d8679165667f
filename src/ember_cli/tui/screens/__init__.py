"""The screens. None imports the app: what it wants done, it returns as a request."""
