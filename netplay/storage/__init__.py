"""What is kept on disk: the log, the private file and the list of matches."""
