"""Fuzzy rules as sentences that a curator can read and edit, one to a line.

If area is small and eccentricity is not large then window pane with 0.85.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from gettext import gettext
from typing import NoReturn

from search.vision.learning.fuzzy import TERMS, Condition, Rule

MOST_LINES = 500
LONGEST_LINE = 1000
WORD = re.compile(r"-?\d*[.,]?\d+(?!\w)|\w+|[^\s\ufeff]")
NUMBERING = re.compile(r"^[\s\ufeff]*\w*\d[:.)]")
FULL_STOPS = {".", ",", ";"}


class RuleError(ValueError):
    """A sentence that cannot be read. `word` is empty when the line ends too soon."""

    def __init__(self, line: int, word: str, problem: str) -> None:
        super().__init__(gettext("Line {line}: {problem}").format(line=line, problem=problem))
        self.line, self.word = line, word


def write_rules(rules: Iterable[Rule], class_names: Mapping[int, str]) -> str:
    def clause(condition: Condition) -> str:
        return f"{condition.feature} is {'not ' if condition.negated else ''}{condition.term}"

    return "\n".join(
        f"If {' and '.join(map(clause, rule.conditions))} then {class_names[rule.label]} "
        f"with {f'{rule.weight:f}'.rstrip('0').rstrip('.')}."
        for rule in rules
    )


def parse_rules(text: str, feature_names: Sequence[str], class_names: Mapping[int, str]) -> list[Rule]:
    """Read sentences, whatever their capitals, spacing and numbering. A weight left out is 1."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise RuleError(
            MOST_LINES + 1,
            "",
            gettext("there can be at most {limit} lines of rules.").format(limit=MOST_LINES),
        )
    labels = {name: label for label, name in class_names.items()}
    sentences = (Sentence(number, line) for number, line in enumerate(lines, 1))
    return [sentence.rule(feature_names, labels) for sentence in sentences if sentence.words]


def words_of(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFC", text))


class Sentence:
    """The words of a line, which are used up from the left. Names may hold any word, even "and"."""

    def __init__(self, number: int, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise RuleError(
                number, "", gettext("a rule can have at most {limit} characters.").format(limit=LONGEST_LINE)
            )
        self.number = number
        self.words = words_of(NUMBERING.sub("", line))

    def rule(self, feature_names: Sequence[str], labels: Mapping[str, int]) -> Rule:
        self.expect(["if"], "“If”")
        conditions = [self.condition(feature_names)]
        while self.expect(["and", "then"], gettext("“and” or “then”")) == "and":
            conditions.append(self.condition(feature_names))
        label = labels[self.expect(list(labels), gettext("the name of a pattern"))]
        weight = self.weight() if self.accept(["with"]) else 1.0
        self.accept(FULL_STOPS)
        if self.words:
            self.refuse(gettext("“with” and a weight, or the end of the line"))
        return Rule(tuple(conditions), label, weight)

    def condition(self, feature_names: Sequence[str]) -> Condition:
        feature = self.expect(feature_names, gettext("the name of a feature"))
        self.expect(["is"], "“is”")
        negated = bool(self.accept(["not"]))
        term = self.expect(list(TERMS), gettext("one of {names}").format(names=", ".join(TERMS)))
        self.accept([","])
        return Condition(feature, term, negated)

    def weight(self) -> float:
        number = self.words[0].replace(",", ".") if self.words else ""
        if not re.fullmatch(r"\d*\.?\d+", number) or float(number) > 1:
            self.refuse(gettext("a weight from 0 to 1"))
        del self.words[0]
        return float(number)

    def accept(self, phrases: Iterable[str]) -> str | None:
        """Use up the longest phrase that comes next. Capitals only settle a tie."""
        matches = []
        for phrase in phrases:
            wanted = words_of(phrase)
            found = self.words[: len(wanted)]
            if " ".join(found).casefold() == " ".join(wanted).casefold():
                matches.append((len(wanted), found == wanted, phrase))
        if not matches:
            return None
        length, _, phrase = max(matches)
        del self.words[:length]
        return phrase

    def expect(self, phrases: Sequence[str], description: str) -> str:
        return self.accept(phrases) or self.refuse(description, phrases)

    def refuse(self, description: str, phrases: Sequence[str] = ()) -> NoReturn:
        if not self.words:
            raise RuleError(
                self.number,
                "",
                gettext("expected {description}, but the line ends.").format(description=description),
            )
        word = self.words[0]
        hint = "".join(
            " " + gettext("Did you mean “{word}”?").format(word=near)
            for near in get_close_matches(word, phrases, 1)
        )
        raise RuleError(
            self.number,
            word,
            gettext("expected {description}, but found “{word}”.{hint}").format(
                description=description, word=word, hint=hint
            ),
        )
