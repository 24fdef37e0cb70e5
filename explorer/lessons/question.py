"""A step's question. Its answer is a figure of the tree, which a reply is marked against."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from explorer.data.chinese_spellings import with_plain_signs
from explorer.data.numbers import typed_number
from explorer.errors import InputError
from explorer.lessons.fitted_step import FittedStep
from explorer.lessons.lesson import WrittenQuestion
from explorer.lessons.passage import Figure, Fill, Passage, read_passage
from explorer.lessons.placeholders import PLACEHOLDER, possible_values
from explorer.text.messages import Message, Text

USUAL_TOLERANCE = 0.01  # as a share of the answer
_NOISE = 1e-9  # so that a reply at the very edge of the tolerance is right


class Mark(Enum):
    RIGHT = auto()
    WRONG = auto()
    TOO_LOW = auto()
    TOO_HIGH = auto()


@dataclass(frozen=True)
class Question:
    text: Passage
    answer: Text  # as a lesson's text would show it
    choices: tuple[Passage, ...]  # none: a number is typed
    tolerance: float
    hint: Passage | None
    explanation: Passage | None

    def mark_choice(self, choice: str) -> Mark:
        return Mark.RIGHT if choice == str(self.answer) else Mark.WRONG

    def mark_number(self, typed: str) -> Mark:
        """Mark a decimal, a percentage or a fraction such as 3/7. Raise `InputError` for anything else."""
        answer = float(_shown_number(str(self.answer)) or 0)
        miss = min((reading - answer for reading in self._readings(typed)), key=abs)
        if abs(miss) <= self.tolerance * (1 + _NOISE) + abs(answer) * _NOISE:
            return Mark.RIGHT
        return Mark.TOO_HIGH if miss > 0 else Mark.TOO_LOW

    def _readings(self, typed: str) -> list[float]:
        """What a reply may mean, in the answer's unit. To 42.9%, both 42.9 and 0.429 are right."""
        typed = with_plain_signs(typed)
        scale = 100 if str(self.answer).endswith("%") else 1
        if "/" in typed:
            above, below = (typed_number(part) for part in typed.split("/", 1))
            if not below:
                raise InputError(Message("A fraction cannot have 0 below its line."))
            return [scale * above / below]
        number = typed_number(typed, None if "," in str(self.answer) and "." not in str(self.answer) else ".")
        if "%" in typed:
            return [scale * number / 100]
        return [number, scale * number] if number <= 1 else [number]


def work_out_question(
    written: WrittenQuestion, fill: Fill, has_formulas: bool, steps: Sequence[FittedStep], index: int
) -> Question:
    """Compute the answer, and refuse a question that nobody could get right."""

    def passage(text: str | None) -> Passage | None:
        return read_passage(text, fill, has_formulas) if text else None

    if not (found := PLACEHOLDER.fullmatch(written.answer.strip())):
        raise InputError(Message("A question's answer must be one figure, such as {example}.", example='"{gain}"'))
    answer, tolerance = fill(found[1]), 0.0
    choices = [read_passage(choice, fill) for choice in written.choices]
    choices = choices or [Passage((Figure(value),)) for value in possible_values(found[1], steps, index)]
    if choices:
        choices = list({str(choice): choice for choice in choices}.values())  # two figures may come out the same
        if str(answer) not in map(str, choices):
            raise InputError(Message("The answer, {answer}, is not among the question's choices.", answer=answer))
    elif (number := _shown_number(str(answer))) is None:
        raise InputError(Message("The answer, {answer}, is not a number. Give the question choices.", answer=answer))
    else:
        tolerance = _usual_tolerance(number) if written.tolerance is None else written.tolerance
    text = read_passage(written.text, fill, has_formulas)
    return Question(text, answer, tuple(choices), tolerance, passage(written.hint), passage(written.explanation))


def _shown_number(figure: str) -> Decimal | None:
    try:
        number = Decimal(figure.removesuffix("%").replace(",", ""))
    except ArithmeticError:
        return None
    return number if number.is_finite() else None


def _usual_tolerance(answer: Decimal) -> float:
    """A whole number must be exact. Otherwise allow for rounding on the way, and for rounding to two digits."""
    last_place = 10.0 ** int(answer.as_tuple().exponent)
    number = float(answer)
    to_two_digits = abs(float(f"{number:.2g}") - number)
    return 0.0 if last_place == 1 else max(last_place, to_two_digits, USUAL_TOLERANCE * abs(number))
