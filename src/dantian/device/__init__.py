"""Dantian with no server: the web table, served by the browser itself. See site/."""
