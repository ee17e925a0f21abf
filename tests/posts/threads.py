"""Threads as the software of forums and chats saves them. Each takes (author, text) pairs."""

import csv
import io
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


def _forum(post, quotation="<blockquote>{}</blockquote>"):
    """From the skeleton of one post, with its `n`, `author`, `text` and `decoy`."""

    def save(posts):
        return _page(
            "".join(
                post.format(n=n, author=escape(author), text=quoted + _html(text), decoy=DECOY)
                for n, (author, text) in enumerate(posts, 100)
            )
        )

    quoted = quotation.format(DECOY)
    return save


def _log(row, notice):
    """From the form of one message, and of a notice that is nobody's."""
    return lambda posts: "".join(
        f"{row.format(author, ' '.join(text.split()))}\n{notice.format(DECOY)}\n"
        for author, text in posts
    )


def discord_csv(posts):
    file = io.StringIO()
    rows = [("1", author, "2026-12-25", f"> {DECOY}\n{text}", "", "") for author, text in posts]
    heading = "AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"
    csv.writer(file).writerows([heading, *rows])
    return file.getvalue()


def telegram(posts):
    messages = [
        {"id": n, "from": author, "text_entities": [{"text": text[:-9]}, {"text": text[-9:]}]}
        for n, (author, text) in enumerate(posts)
    ]
    forward = {"id": 99, "from": "gm1", "forwarded_from": "x", "text_entities": [{"text": DECOY}]}
    return json.dumps({"name": "Dojo", "messages": [*messages, forward]})


def element(posts):
    messages = [
        {"event_id": f"${n}", "sender": author, "content": {"body": f"> <@x> {DECOY}\n\n{text}"}}
        for n, (author, text) in enumerate(posts)
    ]
    return json.dumps({"room_name": "Dojo", "messages": messages})


MORE = {
    "Discourse": _forum(
        """<div class="topic-post"><h2 class="sr-only">post by {author} on Dec 25</h2>
<article id="post_{n}" class="boxed onscreen-post"><span class="first username"><a>{author}</a>
</span><div class="cooked">{text}</div></article></div>""",
        '<aside class="quote"><div>outsider:</div><blockquote>{}</blockquote></aside>',
    ),
    "Discourse, printed": _forum(
        """<div id="post_{n}" class="topic-body crawler-post"><div class="crawler-post-meta">
<span class="creator"><a>{author}</a></span></div><div class="post">{text}</div></div>"""
    ),
    "Flarum": _forum(
        """<div class="PostStream-item" data-id="{n}"><article class="Post"><h3 class="PostUser"><a>
<span class="username">{author}</span></a></h3>
<div class="Post-body">{text}</div></article></div>"""
    ),
    "FluxBB": _forum(
        """<div id="p{n}" class="blockpost"><div class="postleft"><dl><dt><a>{author}</a></dt>
<dd>Member</dd></dl></div><div class="postmsg">{text}</div>
<div class="postsignature postmsg">{decoy}</div></div>""",
        '<div class="quotebox"><cite>outsider wrote:</cite><blockquote>{}</blockquote></div>',
    ),
    "MyBB": _forum(
        """<div class="post classic" id="post_{n}"><div class="post_author scaleimages"><strong>
<span class="largetext"><a>{author}</a></span></strong></div><div class="post_content">
<div class="post_body" id="pid_{n}">{text}</div><div class="signature">{decoy}</div></div></div>"""
    ),
    "NodeBB": _forum(
        """<li component="post" data-pid="{n}" data-username="{author}"><a>Master {author}</a>
<div component="post/content">{text}</div><div component="post/signature">{decoy}</div></li>"""
    ),
    "SMF": _forum(
        """<div class="post_wrapper"><div class="poster"><h4><a>{author}</a></h4></div>
<div class="post"><div class="inner" id="msg_{n}">{text}</div></div>
<div class="signature">{decoy}</div></div>""",
        '<div class="quoteheader">Quote from: outsider</div><blockquote>{}</blockquote>',
    ),
    "Vanilla": _forum(
        """<li class="Item ItemComment" id="Comment_{n}"><a class="Username">{author}</a>
<div class="Message userContent">{text}</div><div class="Signature">{decoy}</div></li>"""
    ),
    "vBulletin 3": _forum(
        """<table id="post{n}"><tr><td><div id="postmenu_{n}"><a class="bigusername">{author}</a>
</div></td><td><div id="post_message_{n}">{text}</div>
<div>____<br>{decoy}</div></td></tr></table>""",
        '<div><div class="smallfont">Quote:</div><table><tr><td>{}</td></tr></table></div>',
    ),
    "phpBB, printed": _forum(
        """<div class="post"><h3>Re: Duel</h3><div class="author">by <strong>{author}</strong></div>
<div class="content">{text}</div></div>"""
    ),
    "DiscordChatExporter's page": _forum(
        """<div id="chatlog__message-container-{n}" data-message-id="{n}">
<div class="chatlog__reply">{decoy}</div><span class="chatlog__author" title="{author}">Sifu</span>
<span class="chatlog__markdown-preserve">{text}</span></div>""",
        '<div class="chatlog__markdown-quote">{}</div>',
    ),
    "DiscordChatExporter's CSV": discord_csv,
    "Telegram": telegram,
    "Element": element,
    "WhatsApp on Android": _log("25/12/2026, 10:03 - {}: {}", ""),
    "WhatsApp on iOS": _log("[25/12/2026, 10:03:07] {}: {}", ""),
    "irssi": _log("10:03 < {}> {}", "10:04 -!- outsider has quit [{}]"),
    "irssi's actions": _log(
        "10:03 <{0}> Hah!\n10:03  * {0} {1}", "--- Day changed Fri Dec 25 2026"
    ),
    "WeeChat": _log("2026-12-25 10:03:07\t@{}\t{}", "2026-12-25 10:03:08\t<--\toutsider quit ({})"),
    "ZNC": _log("[10:03:07] <{}> {}", "[10:03:08] *** Quits: outsider ({})"),
    "HexChat": _log("Dec 25 10:03:07 <{}>\t{}", "Dec 25 10:03:08 -NickServ-\t{}"),
    "The Lounge": _log("[2026-12-25T10:03:07.000Z] <{}> {}", "[2026-12-25T10:03:08.000Z] *** x {}"),
    "mIRC": _log("\x0301[10:03] <\x02+{}\x02> \x0304,01{}\x0f", "Session Time: Fri Dec 25 2026"),
}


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
