"""A table as HTML, for the page and for shared replays. It holds no callback, and knows no browser."""
