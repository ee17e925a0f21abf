"""Threads as the software of forums and chats saves them. Each takes (author, text) pairs."""

import json
from email.message import EmailMessage
from html import escape
from pathlib import Path

from dantian.posts.audit import Options, audit

THREADS = Path(__file__).with_name("saved")
OPENING = "[[ game ki ]] [[ Ren: join pl 1500 ]] [[ Mara: join pl 2000 ]] [[ fight ]]"
DUEL = [
    ("gm1", "Rooftop duel. [[ game ki ]]"),
    ("player1", "Ren stretches. [[ Ren: join pl 1,500 ]]"),
    ("player2", "Mara waits. [[ Mara: join pl 2,000 ]]"),
    ("gm1", "Begin! [[ fight ]]"),
    ("player1", "Both palms.\n[[ Ren: move; blast Mara 450 ]] [[ expect Ren: stamina 5,550 ]]"),
    ("player2", "A heel.\n[[ Mara: block 200; kick Ren 400 ]] [[ expect Mara: durability 3,750 ]]"),
]
DECOY = "[[ Ren: blast Mara 9999 ]]"
"""It stands wherever an audit must not look."""


def duel(*posts, **options):
    """The report on a Ki fight between Ren and Mara. The first of `posts` is post 2."""
    return audit("\n\n".join([OPENING, *posts]), Options(**options))


def faults(report):
    return [(finding.post, finding.kind) for finding in report.faults]


def of_kind(report, kind):
    return [finding for finding in report.findings if finding.kind == kind]


def _html(text):
    return escape(text).replace("\n", "<br>\n")


def _page(body):
    return f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>{DECOY}</title>
<script>var draft = "{DECOY}";</script></head><body><div id="wrap">{body}
<form><textarea name="message">{DECOY}</textarea></form></div></body></html>"""


def phpbb(posts, first=100):
    return _page(
        "".join(
            f"""<div id="p{n}" class="post has-profile bg2"><div class="inner">
<dl class="postprofile" id="profile{n}"><dt class="no-avatar"><div class="avatar-container"></div>
<a href="./memberlist.php" class="username">{escape(author)}</a></dt>
<dd class="profile-posts"><strong>Posts:</strong> {first + len(posts)}</dd></dl>
<div class="postbody"><div id="post_content{n}"><h3><a href="#p{n}">Re: Rooftop duel</a></h3>
<p class="author">by <strong><a class="username">{escape(author)}</a></strong> &raquo; Fri 10:03
<div class="content"><blockquote><div><cite><a class="username">outsider</a> wrote:</cite>{DECOY}
<blockquote><div>{DECOY}</div></blockquote>{DECOY}</div></blockquote>{_html(text)}</div>
<div id="sig{n}" class="signature">{DECOY}</div></div></div></div></div>"""
            for n, (author, text) in enumerate(posts, first)
        )
    )


def xenforo(posts):
    return _page(
        "".join(
            f"""<article class="message message--post js-post" data-author="{escape(author)}"
data-content="post-{n}" id="js-post-{n}"><span class="u-anchorTarget" id="post-{n}"></span>
<div class="message-inner"><h4 class="message-name"><a class="username">{escape(author)}</a></h4>
<div class="message-content"><article class="message-body js-selectToQuote"><div class="bbWrapper">
<blockquote data-quote="outsider" class="bbCodeBlock bbCodeBlock--quote">{DECOY}</blockquote>
{_html(text).replace("Ren:", "<b>Ren</b>:").replace("[[ ", "[[&nbsp;")}</div></article>
<aside class="message-signature"><div class="bbWrapper">{DECOY}</div></aside></div></div>
</article>"""
            for n, (author, text) in enumerate(posts, 100)
        )
    )


def proboards(posts):
    rows = "".join(
        f"""<tr id="post-{n}" class="item post"><td class="unblocked"><table><tr>
<td class="left-panel"><div class="mini-profile"><a class="user-link user-3">{escape(author)}</a>
<br>Member</div><td class="content"><article><h3 class="title">Post by {escape(author)} on Dec 25
</h3><div class="message"><div class="quote" author="@outsider"><div class="quote_body">
<a class="user-link">outsider</a> said:{DECOY}</div></div>{_html(text)}</div></article></td></tr>
<tr><td class="foot"><div class="signature">{DECOY}</div></td></tr></table></td></tr>"""
        for n, (author, text) in enumerate(posts, 100)
    )
    return _page(f'<div class="container posts"><table class="list">{rows}</table></div>')


def vbulletin(posts):
    items = "".join(
        f"""<li class="postcontainer" id="post_{n}"><a class="username"><strong>{escape(author)}
</strong></a><div class="content"><blockquote class="postcontent restore">
<div class="bbcode_quote"><div class="message">{DECOY}</div></div>{_html(text)}</blockquote></div>
<blockquote class="signature restore">{DECOY}</blockquote></li>"""
        for n, (author, text) in enumerate(posts, 100)
    )
    return _page(f'<ol id="posts" class="posts">{items}</ol>')


def phone_archive(posts):
    page = EmailMessage()
    page.set_content(phpbb(posts), subtype="html", cte="quoted-printable")
    page.add_related(b"p {}", "text", "css")
    return page.as_string()


def discord_json(posts, first=100):
    messages = [
        {
            "id": str(10**18 + n),
            "type": "Default",
            "timestamp": "2026-12-25T10:03:00+00:00",
            "timestampEdited": None,
            "isPinned": False,
            "content": f"> {DECOY}\n{text}\n>>> as you said\n{DECOY}",
            "author": {"id": "1", "name": author, "nickname": f"Master {author}", "isBot": False},
            "attachments": [],
            "embeds": [],
        }
        for n, (author, text) in enumerate(posts, first)
    ]
    export = {"guild": {"id": "1"}, "channel": {"topic": DECOY}, "messages": messages}
    return json.dumps(export, indent=2, ensure_ascii=False)


def discord_text(posts):
    body = "".join(f"[25/12/2026 10:03] {author}\n{text}\n\n\n" for author, text in posts)
    return f"{'=' * 62}\nGuild: Dojo\nChannel: duels\n{'=' * 62}\n\n{body}"


def discord_clipboard(posts):
    return "".join(f"{author} — Today at 10:03 AM\n{text}\n" for author, text in posts)


def irc(posts):
    return "".join(f"[10:03:07] <@{author}> {' '.join(text.split())}\n" for author, text in posts)


def forum_clipboard(posts):
    return "".join(
        f"Post by {author} » Fri Dec 25, 2026 10:03 am\n\n"
        f'[quote="outsider [GM]" post_id=7]\n{DECOY}\n\n[quote]x[/quote]{DECOY}[/QUOTE]\n{text}\n\n'
        for author, text in posts
    )


def unsigned(posts):
    return "\n\n".join(text for _, text in posts)


SIGNED = [
    phpbb,
    xenforo,
    proboards,
    vbulletin,
    phone_archive,
    discord_json,
    discord_text,
    discord_clipboard,
    irc,
    forum_clipboard,
]
