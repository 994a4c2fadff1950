"""The requests and answers of the coach's API, and the limits on their size."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_UPLOAD_BYTES = 50_000_000
"""The most that all the files of one review can hold together."""
MAX_UPLOADS = 2_000
MAX_HANDS = 50_000
TOO_LARGE = (
    f"That is too much for one review. Send up to {MAX_UPLOAD_BYTES // 1_000_000} MB at a time, zipped if you like."
)
CAPTION = "caption"
"""The name of the upload that holds the words sent along with a screenshot."""
MAX_ANSWER = 500
MAX_MESSAGE = 10_000
MAX_CHOICE_ID = 64
MAX_MENU_OPTIONS = 25
MAX_LISTED = 40
"""The most channels that a server's rules can list, and also the most roles."""
PLAYER = r"^[a-z]{1,20}:[A-Za-z0-9_.-]{1,64}$"
"""The pattern of a player's id: the front end's name, and then its own id for them."""

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
"""Matches a card in any text that the coach writes, such as Q♣."""

Tone = Literal["plain", "good", "warning", "bad"]
Snowflake = Annotated[int, Field(ge=1, lt=2**64)]
"""One of Discord's ids."""


def in_a_terminal(player: str) -> bool:
    """Whether the player uses the terminal. Such a player runs the coach themselves, and has no channel or DM."""
    return player.startswith("terminal:")


class Refusal(Exception):
    """The coach did nothing. The message says why, in a sentence for the player."""


class Unavailable(Refusal):
    """Something that the coach needs is down, or it is overloaded. The same request will work later."""


class Wire(BaseModel):
    """The base of every model that travels as JSON. It is immutable, and writes bytes as base64."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Line(Wire):
    """Plain text, never markup. A card is a rank and a suit symbol, as in Q♣, for the front end to colour."""

    text: str
    label: str = ""
    """A word or two that lead the line, such as "Price" or "Flop"."""
    quiet: bool = False
    """Whether it is small print."""
    at: datetime | None = None
    """A time that ends the sentence, which the front end words for its reader, as in "in 3 hours"."""


class Picture(Wire):
    png: bytes
    description: str
    """What it shows, for a screen reader. A table's is enough to play from."""
    transcript: list[Line] = []
    """What it shows that the section's lines leave out. A front end with no pictures prints this in its place."""


class Badge(Wire):
    """A short coloured label, such as "semi-bluff"."""

    text: str
    colour: Literal["green", "blue", "purple", "orange", "yellow", "grey"]


class Facts(Wire):
    """What Claude may say about a section, beyond its text. It is never shown, and holds nothing that is hidden."""

    lines: list[Line] = []
    right: list[str] = []
    """The plays that may be recommended: fold, check, call, bet, raise or all-in."""
    taken: str = ""
    """The play that was graded, if any."""
    marked: bool = False
    """Whether that play was an inaccuracy or worse."""


class Section(Wire):
    heading: str = ""
    tone: Tone = "plain"
    lines: list[Line] = []
    picture: Picture | None = None
    chip: Badge | None = None
    """A badge for the kind of play that the section is about."""
    draft: str | None = Field(default=None, max_length=MAX_CHOICE_ID)
    """If set, the coach may have better words for it. Show it as it is, and then ask for it to be polished."""
    facts: Facts | None = None

    @property
    def prose(self) -> Line | None:
        """The one line of a draft that polishing may reword."""
        return next((line for line in self.lines if len(self.lines) == 1 or not (line.quiet or line.label)), None)


class Choice(Wire):
    """Something that the player can do next: a button in Discord, or a numbered option in the terminal."""

    id: str = Field(max_length=MAX_CHOICE_ID)
    """What to send to `choose`. Treat it as opaque. It stays valid after a restart."""
    label: str
    primary: bool = False
    asks: str | None = None
    """If set, the front end first asks the player this question from QUESTIONS, and sends the answer with the id."""
    menu: str | None = None
    """If set, the name of the menu that it belongs to. A front end with no menus can show it like any other choice."""


class InputPrompt(Wire):
    """The wording of a form that asks the player to type one answer."""

    title: str
    prompt: str
    example: str


NAME = "name"
"""The question of what to call the player in public. A front end that knows their name answers it for them."""
QUESTIONS = {
    NAME: InputPrompt(title="Your name", prompt="The name that others will see", example="Kestrel"),
    "size": InputPrompt(title="Another size", prompt="Bet or raise to, in big blinds", example="7.5, 60% or all-in"),
    "blinds": InputPrompt(title="Blinds", prompt="Small and big blind, and any ante", example="1/2, or 1/2 ante 0.25"),
    "stack": InputPrompt(title="Stacks", prompt="Everyone's stack, in big blinds", example="100"),
    "risk": InputPrompt(title="Risk", prompt="From 0 (timid) to 1 (reckless)", example="0.7"),
    "range": InputPrompt(title="Their range", prompt="What they hold at this point", example="QQ+, AK, KQs, 76s:0.5"),
    "odds": InputPrompt(title="Odds", prompt="Cards, board, pot and bet", example="9s8s on Ks7h4s, pot 10, bet 5"),
    "icm": InputPrompt(
        title="ICM", prompt="The stacks, and then the prizes", example="5000, 3000, 2000 for 50, 30, 20"
    ),
    "prizes": InputPrompt(
        title="Prizes", prompt="From first place down, and the players left", example="50, 30, 20; 5 left"
    ),
    "line": InputPrompt(title="Solve a line", prompt="Seats, board and actions", example="BTN vs BB, Ks7h2d, x b33"),
    "steps": InputPrompt(title="Go to", prompt="A hand, cards, actions or a new line", example="AQs, 4h, or b50 c"),
    "term": InputPrompt(title="Glossary", prompt="The word to explain", example="pot odds"),
    "topic": InputPrompt(title="Drill a topic", prompt="What to practise", example="river, or big blind vs button"),
    "filter": InputPrompt(title="Past hands", prompt="Cards, dates or any filter", example="AQ+, last week"),
    "hole": InputPrompt(title="Your cards", prompt="Your two cards", example="AhQh"),
    "shown": InputPrompt(title="Cards shown", prompt="Their two cards, or none", example="KsKd"),
    "flop": InputPrompt(title="The flop", prompt="The flop, or the whole board", example="Ks 7h 2d"),
    "card": InputPrompt(title="The board", prompt="The card that came", example="4c"),
    "amount": InputPrompt(title="Another size", prompt="The bet, or the total raised to", example="45, 60% or 7bb"),
    "stakes": InputPrompt(
        title="Blinds", prompt="The blinds, and any ante or straddle", example="$1/$2, 2/5/10 or 400/800 ante 100"
    ),
    "chips": InputPrompt(title="Stack", prompt="The stack at the start of the hand", example="200, 30k or 150bb"),
    "rake": InputPrompt(title="Rake", prompt="The percentage and its cap, or none", example="5% up to 3"),
    "zone": InputPrompt(title="Time zone", prompt="Your city, time zone or UTC offset", example="Chicago, or UTC+2"),
}


class Expiry(Wire):
    """A running clock: when it runs out, and the id to choose then."""

    at: datetime
    id: str = Field(max_length=MAX_CHOICE_ID)

    @property
    def seconds_left(self) -> float:
        return (self.at - datetime.now(UTC)).total_seconds()


class Download(Wire):
    name: str
    content: bytes


class Screen(Wire):
    """The coach's answer to a request: text, pictures and choices.

    The text and the pictures' transcripts are enough to play from.
    """

    title: str
    sections: list[Section] = []
    choices: list[Choice] = []
    fresh: bool = False
    """After a choice: show this below the screen that the choice was on, and leave that one as it is."""
    notice: str | None = None
    """A passing remark on the request itself, such as that the tap came too late."""
    follow: str | None = None
    """More is coming, such as a verdict. Show this screen, then choose this id for the one that replaces it."""
    stop: str | None = None
    """If set, `follow` waits for long work, which choosing this id stops. The screen is worth reading meanwhile."""
    downloads: list[Download] = []
    """Files to hand to the player, once."""
    public: bool = False
    """Whether the screen is for a whole channel. Anyone may make its choices, and each is answered privately."""
    expiry: Expiry | None = None
    """A clock is running. Count down to that time and, if the screen is still showing, choose that id."""
    table: int | None = None
    """Which of the player's tables it shows."""
    aside: bool = False
    """After a message: it answers without moving on, so the choices of the screen before it still stand."""
    general: bool = False
    """After a message: it holds nothing about the player, so it may be shown in a shared channel."""
    post: str | None = None
    """The id of a `Post` to claim now. If the screen is public it is that post, which still needs a channel."""


class Said(Wire):
    """A message in the player's own words."""

    text: str = Field(max_length=MAX_MESSAGE)


class Chosen(Wire):
    """The choice that a player made, with their typed answer if it asked for one."""

    id: str = Field(max_length=MAX_CHOICE_ID)
    answer: str | None = Field(default=None, max_length=MAX_ANSWER)


class Upload(Wire):
    name: str = Field(max_length=1000)
    content: bytes
    """The file as it was saved, in any encoding."""


class ReviewRequest(Wire):
    files: list[Upload] = Field(min_length=1, max_length=MAX_UPLOADS)
    hero: str | None = Field(default=None, max_length=100)
    """Whose decisions to grade, where the file doesn't say."""
    prizes: str | None = Field(default=None, max_length=MAX_ANSWER)
    """For tournament hands: the prizes from first place down and any more players left, as in "50, 30, 20; 12 left"."""
    accept_draft: bool = False
    """Whether to grade a typed hand's draft as it stands, without asking the player to confirm it."""
    against: str | None = Field(default=None, max_length=MAX_ANSWER)
    """Whom to grade against: the solver, a pool or a type. Without it, each hand decides."""


class ChartRequest(Wire):
    position: str = Field(max_length=40)
    """A seat, such as UTG or BTN. It is first in, unless `facing` or `after` says otherwise."""
    facing: str | None = Field(default=None, max_length=40)
    """An earlier seat that has opened, or a later one that has 3-bet."""
    after: str | None = Field(default=None, max_length=300)
    """The actions so far, as in "UTG limps, CO raises to 4". Other seats fold."""
    stack: float = 100
    """Every player's stack, in big blinds."""
    players: int = 6
    ante: float = 0
    """The ante from each player, in big blinds."""
    game: Literal["cash", "push-fold", "limit"] = "cash"
    rake: float = 0
    """The percentage that the house takes from each pot that sees a flop."""
    rake_cap: float = 4
    """The most rake in one pot, in big blinds."""
    open_to: float | None = None
    """The size of the first raise, whoever makes it, in big blinds. Without it, the size is the usual one."""
    straddle: bool = False
    """Whether the seat after the big blind has posted two big blinds."""
    hand: str | None = Field(default=None, max_length=40)
    """Hands whose percentages and values are to be listed, as in "AJs, 77"."""


class Reminder(Wire):
    player: str
    screen: Screen
    sent: str
    """The id to choose once a leased reminder has been sent."""
    stop: str
    """The id to choose for a player who can't be reached."""
    retry: str
    """The id to choose if it was not sent for a reason that may pass. It is then due again."""


class Reminders(Wire):
    due: list[Reminder]


class Origin(Wire):
    """Where in Discord a request was made. It travels as headers."""

    server: int | None = None
    channel: int | None = None
    roles: list[int] = []


class ServerRules(Wire):
    """What a Discord server's admins have set with /setup."""

    channels: list[int] = []
    """The channels where Railbird may be used. With none listed, it may be used anywhere."""
    roles: list[int] = []
    """A member needs one of these roles to use Railbird. With none listed, anyone may."""
    blocked: int = 0
    """How many users are blocked."""
    solving_percent: int = 100
    """The server's share of a coach's two cores in any hour. Past it, its verdicts wait for everyone else's."""
    claude_percent: int = 100
    """The server's share of the day's tokens for Claude."""


class RulesChange(Wire):
    add_channels: list[Snowflake] = []
    remove_channels: list[Snowflake] = []
    add_roles: list[Snowflake] = []
    remove_roles: list[Snowflake] = []
    block: list[Annotated[str, Field(pattern=PLAYER)]] = []
    unblock: list[Annotated[str, Field(pattern=PLAYER)]] = []
    solving_percent: int | None = Field(default=None, ge=0, le=100)
    claude_percent: int | None = Field(default=None, ge=0, le=100)


Hour = Annotated[int, Field(ge=0, le=23)]
MAX_POLL_HOURS = 48


class Schedule(Wire):
    """What a server's admins have asked to be posted. Until they name a channel, nothing is."""

    spot_channel: int | None = None
    recap_channel: int | None = None
    spot_hour: Hour = 12
    """When the spot of the day is posted, and on Mondays the recap."""
    reveal_hour: Hour = 20
    """When its answer is revealed. Unless this is later than `spot_hour`, that is on the next day."""
    zone: str = "UTC"
    poll_hours: int = 8
    """How long a member's poll stays open."""


class ScheduleChange(Wire):
    """A field that is left out stays as it is."""

    spot_channel: Snowflake | None = None
    recap_channel: Snowflake | None = None
    spot_hour: Hour | None = None
    reveal_hour: Hour | None = None
    zone: str | None = Field(default=None, max_length=MAX_ANSWER)
    """A city, a time zone or a UTC offset."""
    poll_hours: int | None = Field(default=None, ge=1, le=MAX_POLL_HOURS)
    stop: list[Literal["spot", "recap"]] = []
    deleted_channels: list[Snowflake] = []


PostId = Annotated[str, Field(pattern="^[0-9a-f]{1,20}$")]


class PostsWanted(Wire):
    id: PostId | None = None
    """Only this post, and not all that are due."""
    channel: Snowflake | None = None
    """Where that post goes, if a member has just made it."""


class Post(Wire):
    """A message to send to a channel, or to bring up to date. It is the caller's for two minutes, or until reported."""

    id: str
    revision: int
    channel: int
    message: int | None
    """The message to edit, or None if one is to be sent."""
    perhaps_sent: bool
    """Whether an earlier send was never reported. Look for the message before sending another."""
    screen: Screen
    thread: str | None
    """The name of a thread to open on the message, unless it has one."""


class Posts(Wire):
    due: list[Post]


class Delivery(Wire):
    """What became of a post. If that isn't known, report nothing, and it will be handed out again."""

    outcome: Literal["shown", "refused", "message deleted", "channel deleted"]
    revision: int = Field(ge=0, lt=2**31)
    channel: Snowflake
    message: Snowflake | None = None
    """The message that shows it."""

    @model_validator(mode="after")
    def _shown_somewhere(self) -> "Delivery":
        if self.outcome == "shown" and self.message is None:
            raise ValueError("a post that is shown needs its message")
        return self


class Problem(Wire):
    """The body of every error response."""

    detail: str
