"""The match protocol. It takes bytes and the time, and says what to save, send and show."""
