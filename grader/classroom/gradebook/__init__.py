"""What a class has handed in and scored, kept in one SQLite file."""
