"""Grading one submission: file, cells, worker, checks, result."""
