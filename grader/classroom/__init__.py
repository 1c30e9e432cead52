"""Grading a whole class: its gradebook, submissions, grading pool, reports and exports."""
