"""The table of commands. One row adds a command to the service, the bot, the terminal and /help.

The row says how the command is offered. What it does is the handler that a feature binds to its name, in that
feature's routes. This module imports only the standard library, so that `railbird --help` stays quick.
"""

from dataclasses import dataclass
from enum import Enum, auto

MAX_TABLES = 4
"""How many tables one player can have open."""


class Shown(Enum):
    """Where the bot puts a command's answer."""

    IN_PLACE = auto()
    """Where the command was typed. In a shared channel, only the player sees it."""
    IN_OWN_CHANNEL = auto()
    """In the player's private thread or DMs, where they go on playing. The slash command gains a `dm` option."""
    TO_PLAYER_ALONE = auto()
    """Hidden even from moderators who can read the player's thread. A server's rules can't refuse such a command."""
    TO_EVERYONE = auto()
    """Posted for the whole channel to see."""


class HelpGroup(Enum):
    """The lines under "And more" in /help, each with its label."""

    PROGRESS = "Your progress"
    REFERENCE = "Looking things up"
    SETTINGS = "Your way"
    DATA = "Your data"
    SOCIAL = "With others"


@dataclass(frozen=True, slots=True)
class Help:
    """What /help says of a command."""

    group: HelpGroup | None
    """The line that it shares with other commands. None gives it a line of its own, at the top."""
    text: str = ""
    """The words after its name. Neighbours in a group that have the same words are listed together before them."""
    position: int = 99
    """Its place in its group. By default it comes last."""


@dataclass(frozen=True, slots=True)
class TextOption:
    """Words that the player types with a command. The handler receives them, with " | " between several options."""

    name: str
    discord_help: str
    terminal_help: str = ""
    required: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    """A command that answers with a Screen."""

    name: str
    discord_help: str
    """The slash command's description. Discord allows 100 characters."""
    terminal_help: str | None = None
    """Its line in `railbird --help`. None if the terminal lacks it, or has a calculator of that name instead."""
    help: Help
    shown: Shown = Shown.IN_PLACE
    text_options: tuple[TextOption, ...] = ()
    """A generated terminal command takes at most one, as all the words after its name."""
    takes_table: bool = False
    """Whether it has a `table` option, for a player with several tables."""
    sends_server: bool = False
    """Whether the bot sends the server's id and the player's name there, in place of typed words."""
    archives_thread: bool = False
    """Whether the bot archives the table's thread afterwards."""
    hand_written: bool = False
    """Whether its input needs a route and front-end code of its own. The row then supplies only its texts."""


_ROWS = (
    Command(
        name="play",
        discord_help="Play a hand against bots, with a verdict on each decision",
        terminal_help="Play against bots, with a verdict on each decision.",
        help=Help(None, "A hand against bots, with a verdict on each decision.", position=2),
        shown=Shown.IN_OWN_CHANNEL,
        takes_table=True,
    ),
    Command(
        name="tournament",
        discord_help="A single-table tournament against bots, with verdicts that count the prizes",
        terminal_help="Play a single-table tournament against bots.",
        help=Help(None, "A single-table tournament, with verdicts that count the prizes.", position=4),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="learn",
        discord_help="The course: eight stages, from reading your hand to exploiting opponents",
        terminal_help="Take the course: eight stages, from reading your hand to exploiting opponents.",
        help=Help(None, "A course from the rules up, in eight stages. Start here if you are new.", position=1),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="settings",
        discord_help="How plain or deep explanations are, and whether opponents talk",
        terminal_help="Choose how plain or deep explanations are, and whether opponents talk.",
        help=Help(HelpGroup.SETTINGS, "for explanations", position=2),
    ),
    Command(
        name="table",
        discord_help="Set up your table: opponents, stakes, a clock, and how much help you get",
        terminal_help="Set up your table: opponents, stakes, a clock, and how much help you get.",
        help=Help(HelpGroup.SETTINGS, "for opponents and stakes", position=1),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="quit",
        discord_help="Leave the table",
        terminal_help="Leave a table for good.",
        help=Help(None, "Leaves the table, with a report. Otherwise your hand waits for a week.", position=6),
        takes_table=True,
        archives_thread=True,
    ),
    Command(
        name="drill",
        discord_help="Today's five spots, or endless practice of a topic",
        terminal_help="Answer today's five spots, or practise a topic.",
        help=Help(None, "Five spots a day, in about three minutes. Add a topic for endless practice.", position=3),
        shown=Shown.IN_OWN_CHANNEL,
        text_options=(
            TextOption(
                "topic",
                discord_help="A street, stage, leak or situation, such as: BTN vs BB flop c-bets",
                terminal_help="Such as: river, or BB vs BTN",
            ),
        ),
    ),
    Command(
        name="plan",
        discord_help="A week's study, from your leaks and what is due",
        terminal_help="Show a week's study, from your leaks and what is due.",
        help=Help(HelpGroup.PROGRESS, position=3),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="review",
        discord_help="Grade your hands: attach a file, or leave that out to paste or type one",
        terminal_help="Grade the decisions in hand histories.",
        help=Help(None, "Grades a hand or a whole session, from a site or typed. In a DM, just paste it.", position=5),
        hand_written=True,
    ),
    Command(
        name="build",
        discord_help="Enter a hand with buttons, step by step, and have it graded",
        terminal_help="Enter a hand step by step, and have it graded.",
        help=Help(None, "Enters a hand for review with buttons, step by step.", position=5),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="stats",
        discord_help="How your decisions have gone",
        terminal_help="Show how your decisions have gone.",
        help=Help(HelpGroup.PROGRESS, position=1),
    ),
    Command(
        name="leaks",
        discord_help="The mistakes that you keep making, and what they cost",
        terminal_help="Show the mistakes that you keep making, and what they cost.",
        help=Help(HelpGroup.PROGRESS, position=2),
    ),
    Command(
        name="analyse",
        discord_help="Where your hands lose, and your stats beside the solver's and the pool's",
        terminal_help="Show where your hands lose, and your stats beside the solver's and the pool's.",
        help=Help(HelpGroup.PROGRESS, position=2),
        shown=Shown.IN_OWN_CHANNEL,
    ),
    Command(
        name="history",
        discord_help="Your past hands, to reopen and replay",
        terminal_help="Reopen and replay your past hands.",
        help=Help(HelpGroup.PROGRESS, position=4),
        shown=Shown.IN_OWN_CHANNEL,
        text_options=(
            TextOption("filter", "A seat, pot, street, grade, cards or dates, such as: BTN river blunders last week"),
        ),
    ),
    Command(
        name="export",
        discord_help="A copy of everything that Railbird holds about you",
        terminal_help="Save everything that Railbird holds about you, in this folder.",
        help=Help(HelpGroup.DATA, "for a copy"),
        shown=Shown.TO_PLAYER_ALONE,
    ),
    Command(
        name="forget",
        discord_help="Erase everything that Railbird holds about you. It asks first.",
        terminal_help="Erase everything that Railbird holds about you. It asks first.",
        help=Help(HelpGroup.DATA, "to erase it"),
        shown=Shown.TO_PLAYER_ALONE,
    ),
    Command(
        name="leaderboard",
        discord_help="This server's scores at the daily drill and the spot of the day, for those who have joined",
        help=Help(HelpGroup.PROGRESS, position=5),
        sends_server=True,
    ),
    Command(
        name="poll",
        discord_help="Ask this channel what they would do, in the hand that you last made a poll of",
        help=Help(HelpGroup.SOCIAL, "puts one of your decisions to a channel"),
        shown=Shown.TO_EVERYONE,
    ),
    Command(
        name="challenge",
        discord_help="Invite this channel to play the same ten deals. The best decisions win, whatever the luck.",
        help=Help(HelpGroup.SOCIAL, "deals everyone the same ten hands"),
        shown=Shown.TO_EVERYONE,
    ),
    # In the terminal these five are calculators, with flags of their own and no database.
    Command(
        name="glossary",
        discord_help="What a poker term means",
        help=Help(HelpGroup.REFERENCE, "for words"),
        text_options=(TextOption("term", "Such as: pot odds"),),
    ),
    Command(
        name="odds",
        discord_help="Outs, equity and the price, with the sums shown",
        help=Help(HelpGroup.REFERENCE, "for sums"),
        text_options=(TextOption("question", "Such as: 9s8s on Ks7h4s vs KQ,77 pot 10 bet 5"),),
    ),
    Command(
        name="icm",
        discord_help="What tournament stacks are worth in prizes",
        help=Help(HelpGroup.REFERENCE, "for sums"),
        text_options=(
            TextOption("stacks", "Such as: 5000, 3000, 2000", required=True),
            TextOption("prizes", "From first place down, such as: 50, 30, 20", required=True),
        ),
    ),
    Command(
        name="solve",
        discord_help="How a whole range plays a line, or a report on a pot's flops",
        help=Help(HelpGroup.REFERENCE, "for ranges", position=1),
        text_options=(TextOption("line", "Such as: BTN vs BB, Ks7h2d, x b33"),),
    ),
    Command(
        name="chart",
        discord_help="Which hands to play before the flop",
        help=Help(HelpGroup.REFERENCE, "for hands"),
        hand_written=True,
    ),
)
COMMANDS = {command.name: command for command in _ROWS}
"""Every row by its name, in the order of `railbird --help`."""


def generated_commands() -> list[Command]:
    """The commands whose route and slash command are generated from their row."""
    return [command for command in COMMANDS.values() if not command.hand_written]
