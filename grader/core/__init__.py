"""What every other part shares: courses, results, errors and the wire format."""
