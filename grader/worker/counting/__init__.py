"""Counting the work that each loop and operation of the learner's code does."""
