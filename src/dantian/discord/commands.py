"""The slash commands. They are the same for every game, and take its moves as completed lines."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from dantian.core.registry import game_names, load_game
from dantian.discord import amending, autocomplete, hosting, inbox, modals, playing
from dantian.discord.buttons import Ticket
from dantian.discord.interactions import Answerer
from dantian.discord.messages import CHOICE, CHOICES, Message
from dantian.discord.user_seats import User
from dantian.discord.visit import Reply
from dantian.posts.write.pieces import clip

_GUIDE = """\
**Dantian referees the game in this channel.** Only you can see its replies to you.
`/join` brings in your character, and `/sit` takes a seat that you have on the web.
`/do` makes a move, and suggests how to go on as you type. `/post` has room for paragraphs.
`/moves` gives your moves as buttons, and `/odds` tries one without making it.
`/do say`, `/do emote`, `/do ooc` and `/do whisper` talk. `/inbox` has whispers and proposals.
`/show` and `/transcript` show what your seat may know.
`/do help` lists the game's moves, `/do why RULE` explains a rule, and `/do undo` takes one back.
**For the GM:** `/table new`, `/table open`, `/table seat`, `/table deadline` and `/table close`.
To mend a slip, open its ruling's menu and pick Apps, then `Amend this line`.\
"""
_MOVE = "What you do. The suggestions follow what you type."
_NARRATION = "What everyone sees happen. The transcript keeps it."
_SPEAKER = "Who does it, if you have several characters."


def register(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    _moving(tree, answerer)
    _joining_and_looking(tree, answerer)
    tree.add_command(_hosting(answerer))


def _moving(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    lines = answerer.suggesting(autocomplete.lines, "character")
    own = answerer.suggesting(autocomplete.characters)

    @tree.command(description="Make a move.")
    @app_commands.describe(move=_MOVE, narration=_NARRATION, character=_SPEAKER)
    @app_commands.autocomplete(move=lines, character=own)
    async def do(i: Interaction, move: str, narration: str = "", character: str = "") -> None:
        await answerer.answer(i, lambda v: playing.play(v, move, narration, character), narration)

    @tree.command(description="Write paragraphs of prose, with a move or without.")
    async def post(i: Interaction) -> None:
        await answerer.ask(i, str(Ticket("post")), lambda _: modals.post())

    @tree.command(description="See what a move would do, and its odds, without making it.")
    @app_commands.describe(move=_MOVE, character=_SPEAKER)
    @app_commands.autocomplete(move=lines, character=own)
    async def odds(i: Interaction, move: str, character: str = "") -> None:
        await answerer.answer(i, lambda v: playing.preview(v, move, character))

    @tree.command(description="Get your moves as buttons.")
    @app_commands.describe(character="Whose moves, if you have several characters.")
    @app_commands.autocomplete(character=own)
    async def moves(i: Interaction, character: str = "") -> None:
        await answerer.answer(i, lambda v: playing.moves(v, character))

    @tree.context_menu(name="Amend this line")
    async def amend(i: Interaction, message: discord.Message) -> None:
        number = amending.number_in(message.content if message.author == i.client.user else "")
        ticket = Ticket("amend", version=number)
        await answerer.ask(i, str(ticket), lambda v: amending.form(v, number))


def _joining_and_looking(tree: app_commands.CommandTree, answerer: Answerer) -> None:
    @tree.command(description="Bring a character into this channel's campaign.")
    @app_commands.describe(
        name="Your character's name.",
        details="Their figures. The first suggestion is an example.",
        narration=_NARRATION,
    )
    @app_commands.autocomplete(details=answerer.suggesting(autocomplete.details))
    async def join(i: Interaction, name: str, details: str = "", narration: str = "") -> None:
        await answerer.answer(i, lambda v: playing.join(v, name, details, narration), narration)

    @tree.command(description="Take the seat that you have at the web table.")
    @app_commands.describe(invitation="Your invitation link. Nobody else sees it.")
    async def sit(i: Interaction, invitation: str) -> None:
        await answerer.answer(i, lambda v: hosting.sit(v, invitation))

    anyone = answerer.suggesting(partial(autocomplete.characters, own=False))

    @tree.command(description="See the table, or one character's sheet.")
    @app_commands.describe(character="Whose sheet.")
    @app_commands.autocomplete(character=anyone)
    async def show(i: Interaction, character: str = "") -> None:
        await answerer.answer(i, lambda v: playing.show(v, character))

    @tree.command(name="inbox", description="Read your whispers, and the proposals that wait.")
    async def private(i: Interaction) -> None:
        await answerer.answer(i, inbox.show)

    @tree.command(description="Get the whole campaign as a file.")
    async def transcript(i: Interaction) -> None:
        await answerer.answer(i, playing.transcript)

    @tree.command(name="help", description="Learn how to play here.")
    async def guide(i: Interaction) -> None:
        await answerer.answer(i, lambda _: Reply(Message(_GUIDE)))


def _hosting(answerer: Answerer) -> app_commands.Group:
    table = app_commands.Group(name="table", description="Open and run a table in this channel.")
    games = [Choice(name=clip(load_game(n).title, CHOICE), value=n) for n in game_names()[:CHOICES]]
    bouts = answerer.suggesting(autocomplete.bouts, "campaign")

    @table.command(description="Start a campaign in this channel, with you as its GM.")
    @app_commands.describe(name="The campaign's name.", game="The game that it plays.")
    @app_commands.choices(game=games)
    async def new(i: Interaction, name: str, game: str) -> None:
        await answerer.answer(i, lambda v: hosting.new(v, name, game))

    @table.command(name="open", description="Play a stored campaign, or one of its bouts, here.")
    @app_commands.describe(
        campaign="One that you run, or a GM's invitation link from the web table.",
        bout="Keep this channel to one bout.",
    )
    @app_commands.autocomplete(campaign=answerer.suggesting(autocomplete.campaigns), bout=bouts)
    async def open_(i: Interaction, campaign: str, bout: str = "") -> None:
        await answerer.answer(i, lambda v: hosting.open_(v, campaign, bout))

    @table.command(description="Stop playing in this channel. The campaign is kept.")
    async def close(i: Interaction) -> None:
        await answerer.answer(i, hosting.close)

    @table.command(description="Give someone a seat, or a character.")
    @app_commands.describe(
        user="Who.", role="A player, unless you say otherwise.", character="A character to play."
    )
    @app_commands.autocomplete(character=answerer.suggesting(autocomplete.characters))
    async def seat(
        i: Interaction,
        user: discord.Member,
        role: Literal["player", "gm", "spectator"] = "player",
        character: str = "",
    ) -> None:
        who = User(user.id, user.display_name)
        await answerer.answer(i, lambda v: hosting.seat(v, who, role, character))

    @table.command(description="Set how long a player has for a turn.")
    @app_commands.describe(hours="Such as 24 or 0.5. With 0 there is no deadline.")
    async def deadline(i: Interaction, hours: app_commands.Range[float, 0.0, 8760.0]) -> None:
        await answerer.answer(i, lambda v: hosting.deadline(v, hours))

    return table
