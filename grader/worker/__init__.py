"""What runs inside the learner's process. Nothing here is trusted or holds a secret."""
