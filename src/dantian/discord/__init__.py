"""The Discord bot. It holds no rules and knows no game. See docs/hosts/discord.md."""
