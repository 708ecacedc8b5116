"""A match as one small web page that replays it, with a few lines for a group chat.

The boards draw every step here, so the page needs no Python. Its script is `cli/web/js/replay.js`.
"""
