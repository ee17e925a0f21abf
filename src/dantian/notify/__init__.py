"""Telling people who are away: by Web Push, a Discord webhook or ntfy."""
