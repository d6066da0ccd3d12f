"""Written answers: their attachments, their marking, and the queue to explain aloud."""
