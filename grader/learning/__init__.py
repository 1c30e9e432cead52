"""What a learner uses while working: the check cell and blank notebooks."""
