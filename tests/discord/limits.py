"""Discord's limits, as its developer docs give them. None is taken from the bot's own code."""

import re


class RejectedError(Exception):
    """An error of Discord's API."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def require(holds, what):
    if not holds:
        raise RejectedError(400, 50035, f"Invalid Form Body: {what}")


def size(text):
    """The docs do not say what a character is, so this takes the strictest count."""
    return len(text.encode("utf-16-le")) // 2


def text(owner, field, most, least=0):
    value = owner.get(field) or ""
    require(least <= size(value) <= most, f"{field} has {size(value)} characters: {value[:80]!r}")
    return size(value)


def check_message(body, files):
    text(body, "content", 2000)
    text(body, "nonce", 25)
    embeds = body.get("embeds") or []
    require(len(embeds) <= 10, "embeds")
    require(sum(map(_embed_size, embeds)) <= 6000, "embeds are over 6,000 in all")
    require(all(len(data.encode()) <= 10 * 2**20 for data in files.values()), "file size")
    require((body.get("content") or "").strip() or embeds or files, "an empty message")
    rows = body.get("components") or []
    require(len(rows) <= 5 and all(0 < len(row["components"]) <= 5 for row in rows), "rows")
    buttons = [button for row in rows for button in row["components"]]
    _check_ids(buttons)
    for button in buttons:
        text(button, "label", 80, 1)


def _embed_size(embed):
    fields = embed.get("fields", [])
    require(len(fields) <= 25, "fields")
    return (
        text(embed, "title", 256)
        + text(embed, "description", 4096)
        + text(embed.get("footer", {}), "text", 2048)
        + sum(text(field, "name", 256, 1) + text(field, "value", 1024, 1) for field in fields)
    )


def _check_ids(components):
    for component in components:
        text(component, "custom_id", 100, 1)
    require(len({c["custom_id"] for c in components}) == len(components), "a repeated custom_id")


def check_choices(choices):
    require(len(choices) <= 25, "choices")
    for choice in choices:
        text(choice, "name", 100, 1)
        text(choice, "value", 100)


def check_modal(modal):
    text(modal, "custom_id", 100, 1)
    text(modal, "title", 45, 1)
    require(0 < len(modal["components"]) <= 5, "a modal has 1 to 5 components")
    _check_ids([label["component"] for label in modal["components"]])
    for label in modal["components"]:
        text(label, "label", 45, 1)
        text(label, "description", 100)
        field = label["component"]
        text(field, "value", 4000)
        text(field, "placeholder", 100)
        require(field.get("max_length", 1) <= 4000, "max_length")
        if field["type"] == 3:
            options = field["options"]
            require(0 < len(options) <= 25, "options")
            require(len({option["value"] for option in options}) == len(options), "same options")
            require(sum(o["default"] for o in options) <= field["max_values"], "defaults")
            require(field["max_values"] <= len(options), "max_values")
            require(field["min_values"] or not field["required"], "min_values")
            for option in options:
                text(option, "label", 100, 1)
                text(option, "value", 100, 1)


def check_commands(commands):
    require(len(commands) <= 100, "commands")
    for command in commands:
        require(_command_size(command) <= 8000, "a command is over 8,000 in all")


def _command_size(command):
    name, options = command["name"], command.get("options", [])
    if command.get("type") == 3 and "required" not in command:  # in a message's menu
        require(not (options or command.get("description")), "a menu item with options")
        return text(command, "name", 32, 1)
    require(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"the name {name}")
    required = [option.get("required", False) for option in options]
    require(len(options) <= 25 and required == sorted(required, reverse=True), "options")
    require(not (command.get("choices") and command.get("autocomplete")), "choices")
    check_choices(command.get("choices", []))
    return len(name) + text(command, "description", 100, 1) + sum(map(_command_size, options))


def pinged(body):
    """Whom a message notifies. With no `allowed_mentions`, that is whoever it names."""
    content = body.get("content") or ""
    allowed = body.get("allowed_mentions") or {"parse": ["everyone", "users", "roles"]}
    parse, named = allowed.get("parse", []), set(map(int, allowed.get("users", [])))
    users = set(map(int, re.findall(r"<@!?(\d+)>", content)))
    found = users if "users" in parse else users & named
    if "everyone" in parse and re.search("@everyone|@here", content):
        found.add("everyone")
    if "roles" in parse and "<@&" in content:
        found.add("a role")
    return found
