"""Reading what an instructor brings: a download of submissions, and a roster."""
