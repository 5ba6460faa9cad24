"""The words of a sentence: reading them, which are idle, and the method that they spell."""
