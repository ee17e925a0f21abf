"""Choosing where a command's answer goes. Rich is loaded only for a terminal."""

import sys

from dantian.cli.screens import JsonScreen, Screen
from dantian.core.panels import Panel
from dantian.posts.write.markup import Format
from dantian.table.ruling import Ruling


def choose_screen(*, as_json: bool = False, post: Format | None = None) -> Screen:
    if post:
        from dantian.cli.post_screen import PostScreen

        return PostScreen(post)
    if as_json:
        return JsonScreen()
    if sys.stdout.isatty():
        from dantian.cli.rich_screen import RichScreen

        return RichScreen()
    return Screen()


def show(*panels: Panel) -> None:
    choose_screen().ruling(Ruling(panels=panels))
