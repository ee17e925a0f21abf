"""The shapes of the API's requests and answers."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE
from dantian.core.seats import Role, Seat
from dantian.core.state import Level
from dantian.language.forms import Cells
from dantian.table.table import Table

Name = Annotated[str, Field(max_length=200)]
Scalar = str | bool | int | None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TypedCommand(BaseModel):
    """A verb and its fields, as `GET /games/{game}/commands` describes them."""

    model_config = ConfigDict(
        extra="allow",
        json_schema_extra={"examples": [{"verb": "blast", "target": "Mara", "amount": "20%"}]},
    )
    __pydantic_extra__: dict[str, Scalar | list[Scalar]]
    verb: Name

    def cells(self) -> Cells:
        return {name: list(_texts(value)) for name, value in self.__pydantic_extra__.items()}


def _texts(value: Scalar | list[Scalar]) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if item is not None:
            yield str(item)


class Utterance(Body):
    """Either a plain `line`, or typed `commands`."""

    line: str = Field("", examples=["Ren: blast Mara 20%"])
    commands: list[TypedCommand] = Field([], max_length=50)
    speaker: Name | None = Field(
        None, description="Who speaks a character's command that has no name."
    )

    def text(self, table: Table, seat: Seat) -> str:
        if self.line and self.commands:
            raise Unreadable(LANGUAGE, "Both a line and commands were sent.").hint(
                "Send one or the other."
            )
        if not self.commands:
            return self.line
        return table.compose_all(self.speaker, [(c.verb, c.cells()) for c in self.commands], seat)


class Said(Utterance):
    request_id: Name = Field("", description="A repeat gets the first answer and does nothing.")
    version: int | None = Field(None, description="Refuse the line if the log has moved on.")
    narration: str = ""


class Trial(Utterance):
    setup: list[Utterance] = Field([], max_length=8, description="Played first.")


class NewCampaign(Body):
    game: Name
    name: Name = Field("", description="By default, a free one.")
    example: bool = Field(False, description="Start from the game's ready example.")
    practice: Level | None = Field(
        None, description="Start a duel with the computer at this level."
    )
    answers: list[Name] = Field([], max_length=5, examples=[["A contest", "Open"]])
    request_id: Name = Field("", description="A repeat gets the same campaign.")


class Renaming(Body):
    name: Name


class NewInvitation(Body):
    role: Role
    name: Name = Field("", description="With none, a new seat takes a character's name.")
    characters: list[Name] = Field([], max_length=50)
    newcomer: bool = Field(False, description="Never an earlier seat: a used name is numbered.")


class Token(Body):
    token: Name


class Problem(BaseModel):
    kind: str = Field(description="Such as unreadable, ambiguous, not permitted, illegal or stale.")
    text: str
    rule: str | None = None
    reason: str | None = None
    way_out: str | None = None
    position: int | None = None


class Failure(BaseModel):
    error: Problem


class PanelOut(BaseModel):
    title: str
    subtitle: str
    parts: list[dict[str, Any]] = Field(
        description="Each has a `kind`: fact, bar, note, grid, chart, trend or suggestion."
    )


class ParagraphOut(BaseModel):
    text: str
    rules: list[str]
    tone: Literal["plain", "flag", "reminder"]


class RulingOut(BaseModel):
    number: int | None
    line: str
    speaker: str
    seat: str
    narration: str
    paragraphs: list[ParagraphOut]
    panels: list[PanelOut]
    undoes: list[int]
    restores: list[int]
    undone: bool
    voice: str = Field(description="How its narration is told, such as say, ooc or whisper.")
    to: str
    edited: bool
    edits: int | None
    gist: list[str] = Field(description="Each move in a few words.")
    departed: bool = Field(description="Whether its speaker has left the table since.")
    text: str


class Answer(BaseModel):
    ruling: RulingOut
    html: str | None = Field(None, description="With `?html=true`, for our own pages. Not stable.")


class Previewed(Answer):
    version: int = Field(description="Send it with the line, to play only what was previewed.")
    meanwhile: str | None = Field(None, description="With `?html=true`. Not stable.")


class LogPage(BaseModel):
    rulings: list[RulingOut]
    next: int | None = Field(description="The `after` of the next page, if there is one.")


class CampaignOut(BaseModel):
    id: str
    name: str
    game: str


class CharacterOut(BaseModel):
    name: str
    player: str | None
    benched: bool
    card: PanelOut


class PromptOut(BaseModel):
    character: str | None
    text: str


class StateOut(CampaignOut):
    role: Role
    seat: str
    version: int
    sight: str = Field(
        description="When it changes, lines of the log may be newly hidden, shown or renamed."
    )
    board: list[PanelOut]
    characters: list[CharacterOut]
    prompts: list[PromptOut]


class InvitationOut(BaseModel):
    id: str
    role: Role
    name: str
    usable: bool
    created: str


class Link(BaseModel):
    reach: Literal["far", "near", "here"]
    url: str
    qr: str = Field(description="An SVG image.")


class Invited(InvitationOut):
    token: str = Field(description="Shown this once.")
    links: list[Link]


FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "A refusal, or a request that cannot be served."},
    503: {"model": Failure, "description": "The store is out of reach. Nothing was changed."},
}
