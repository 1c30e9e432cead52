"""What an instructor takes away: grades, feedback pages and the class report."""
