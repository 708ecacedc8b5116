"""All that the page can have open: menus, dialogs, things to read, and tables."""
