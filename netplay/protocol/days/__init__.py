"""Matches over days: the invitation, the letters that carry each visit, and challenges between friends."""
