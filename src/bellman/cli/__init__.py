"""The commands, the local server and the site export."""
