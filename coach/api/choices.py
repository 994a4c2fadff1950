"""Typed choices. Each kind of button is a small frozen class that writes its id and parses it back.

    class Peek(ChoiceId, form="l.peek.{table_id}.{version}"):
        table_id: Annotated[str, Matching("[0-9a-f]+")]
        version: Annotated[int, Matching("[0-9]{1,9}")]

`Peek("ab12", 3).button("Peek")` has the id `l.peek.ab12.3`, and `Peek.parse` turns that id into an equal object.
A part of the form in [square brackets] is left out when a field in it is None.

Ids stay on old messages for good, so a form may come to accept more ids but never fewer. For the same reason an id
names an item by a stable key, and not by its position in a list that a release could reorder.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from coach.api.wire import NAME, Choice

_FIELD = re.compile(r"\{(\w+)\}")
_OPTIONAL_PART = re.compile(r"\[(.*?)\]")


_DECLARED: list[type["ChoiceId"]] = []


class Matching:
    """Annotates a `str` or `int` field with the regular expression that its text in an id must match."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def read(self, text: str, field_type: Any) -> object:
        return field_type(text)

    def write(self, value: Any) -> str:
        return str(value)


class OneOf(Matching):
    """Annotates a field with the words that can stand for its values in an id. A Literal or an enum needs none.

    Where several words have one value, the first is written. The others are only read, for the sake of old ids.
    """

    def __init__(self, values: Mapping[str, object]) -> None:
        super().__init__("|".join(map(re.escape, values)))
        self._values = values
        self._words = {value: word for word, value in reversed(list(values.items()))}

    def read(self, text: str, field_type: Any) -> object:
        return self._values[text]

    def write(self, value: Any) -> str:
        return self._words[value]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class TypedId:
    """An id with typed fields. Each subclass becomes a frozen dataclass, and one with no `form` is only a base."""

    form: ClassVar[str]
    pattern: ClassVar[re.Pattern[str]]
    _formats: ClassVar[dict[str, tuple[Matching, Any]]]
    """For each field in the form, how it is written and its type."""

    def __init_subclass__(cls, form: str = "", old_ending: str = "") -> None:
        """`old_ending` is a regular expression for a meaningless ending that older releases added to the id."""
        dataclass(frozen=True)(cls)
        if not form:
            return
        hints = get_type_hints(cls, include_extras=True)
        cls.form = form
        cls._formats = {name: _format_of(hints[name]) for name in _FIELD.findall(form)}
        pattern = _OPTIONAL_PART.sub(r"(?:\1)?", form.replace(".", r"\."))
        pattern = _FIELD.sub(lambda name: f"(?P<{name[1]}>{cls._formats[name[1]][0].pattern})", pattern)
        cls.pattern = re.compile(f"{pattern}(?:{old_ending})?" if old_ending else pattern)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Returns None if the text is not an id of this class."""
        if not (match := cls.pattern.fullmatch(text)):
            return None
        values = {
            name: how.read(match[name], field_type)
            for name, (how, field_type) in cls._formats.items()
            if match[name] is not None
        }
        return cls(**values)

    @property
    def id(self) -> str:
        def kept(part: re.Match[str]) -> str:
            return "" if any(getattr(self, name) is None for name in _FIELD.findall(part[1])) else part[1]

        form = _OPTIONAL_PART.sub(kept, self.form)
        return _FIELD.sub(lambda name: self._formats[name[1]][0].write(getattr(self, name[1])), form)


def _format_of(hint: Any) -> tuple[Matching, Any]:
    """Works out from a field's annotation how it is written, and its type apart from None."""
    if get_origin(hint) in (Union, UnionType):
        [hint] = (each for each in get_args(hint) if each is not NoneType)
    if get_origin(hint) is Annotated:
        field_type, how = get_args(hint)
        return how, field_type
    if get_origin(hint) is Literal:
        return OneOf({str(value): value for value in get_args(hint)}), hint
    if issubclass(hint, Enum):
        return OneOf({str(member.value): member for member in hint}), hint
    raise TypeError(f"A field of type {hint.__name__} needs a Matching or OneOf annotation to be part of an id.")


class ChoiceId(TypedId):
    """The id of a choice: something that a player can pick, or that a front end picks for them."""

    def __init_subclass__(cls, form: str = "", old_ending: str = "") -> None:
        super().__init_subclass__(form, old_ending)
        if form:
            _DECLARED.append(cls)

    @property
    def asks(self) -> str | None:
        """The key in `QUESTIONS` of the question that the front end puts before it sends this choice, if any."""
        return None

    def button(self, label: str, *, primary: bool = False) -> Choice:
        return Choice(id=self.id, label=label, primary=primary, asks=self.asks)

    def in_menu(self, label: str, menu: str) -> Choice:
        """The choice as one option of the menu of that name."""
        return Choice(id=self.id, label=label, asks=self.asks, menu=menu)


class AskingChoice(ChoiceId):
    """A choice that can come with text that the player typed. A subclass names its question in `asks`."""

    answer: str = field(default="", kw_only=True)
    """What the player typed. It travels beside the id, and the service fills it in."""


class NamedChoice(AskingChoice):
    """A choice whose answer is the name that the player goes by. Discord knows it, so the bot doesn't ask."""

    @property
    def asks(self) -> str:
        return NAME


class UnknownChoice(ChoiceId):
    """An id that no class accepts. As a `Back` field it is carried along unchanged, and refused only if chosen."""

    text: str

    @property
    def id(self) -> str:
        return self.text


def choice_classes() -> list[type[ChoiceId]]:
    """Lists every kind of choice that the modules imported so far declare."""
    return list(_DECLARED)


def parse_choice(text: str) -> ChoiceId:
    return next(filter(None, (each.parse(text) for each in _DECLARED)), UnknownChoice(text))


class _AnyChoice(Matching):
    def read(self, text: str, field_type: Any) -> ChoiceId:
        return parse_choice(text)

    def write(self, value: ChoiceId) -> str:
        return value.id


Back = Annotated[ChoiceId, _AnyChoice("[a-z0-9.]+")]
"""A field that holds the choice for the screen to return to. Its id has dots, so it must come last in the form."""


class Go(ChoiceId, form="go.{command}"):
    """Runs a command as if the player had typed it, and shows the answer below the current screen."""

    command: Annotated[str, Matching("[a-z]+")]
