"""Where the calculator's and the glossary's commands lead."""

from railbird.coach.reference import calculator, glossary
from railbird.coach.routes import Routes

ROUTES = Routes(
    commands={"odds": calculator.examples, "glossary": glossary.look_up},
    commands_about={"odds": calculator.calculate, "glossary": glossary.look_up},
    questions={r"g\.odds": calculator.calculate, r"g\.term": glossary.look_up},
)
