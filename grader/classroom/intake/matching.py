"""Telling when two descriptions are of one learner. In any doubt they stay two."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from msgspec import Struct

# An LMS's own numbers. One may equal somebody else's student number by chance.
LMS_IDS = ("canvas", "brightspace", "moodle")
# A learner may have several of these. Moodle numbers them afresh in each assignment.
_REPEATABLE = ("moodle", "anonymous", "folder")


class Person(Struct):
    """A learner, as a roster, a download or the gradebook describes them."""

    key: str
    name: str
    # (kind, value), such as ("email", "ada@example.edu").
    aliases: set[tuple[str, str]]
    # When Moodle's worksheet says that they handed in, in its local time.
    submitted: float | None = None

    def alias(self, *kinds: str) -> str:
        """The value of the first of these kinds that is known."""
        return next((v for kind in kinds for k, v in sorted(self.aliases) if k == kind), "")


_Clues = Callable[[Person], set[str]]


def match(
    people: list[Person], known: Mapping[int, Person], name_is_enough: Callable[[int, int], bool]
) -> dict[int, int]:
    """Position in `people` -> id in `known`: by the same alias, else by any id, else by name."""
    owners = {alias: known_id for known_id, person in known.items() for alias in person.aliases}
    found: dict[int, int] = {}
    for position, person in enumerate(people):
        shared = sorted(person.aliases & owners.keys(), key=_strength)
        # A roster's `id` may be no more than the number of the row.
        sure = [a for a in shared if a[0] != "id" or not _differ(person, known[owners[a]])]
        if sure:
            found[position] = owners[sure[0]]

    def pair(own: _Clues, theirs: _Clues, fits: Callable[[int, int], bool] | None = None) -> None:
        """Join those who share a clue with each other and with nobody else."""
        taken = set(found.values())
        waiting = {at: person for at, person in enumerate(people) if at not in found}
        index: dict[str, set[int]] = defaultdict(set)
        for known_id in known.keys() - taken if waiting else ():
            for clue in theirs(known[known_id]):
                index[clue].add(known_id)
        options = {
            at: [
                known_id
                for known_id in {each for clue in own(person) for each in index[clue]}
                if not _differ(person, known[known_id]) and (not fits or fits(at, known_id))
            ]
            for at, person in waiting.items()
        }
        claims = Counter(known_id for ids in options.values() for known_id in ids)
        found.update({at: ids[0] for at, ids in options.items() if [claims[i] for i in ids] == [1]})

    def is_namesake(at: int, known_id: int) -> bool:
        has_other_folder = people[at].alias("folder") and known[known_id].alias("folder")
        return name_is_enough(at, known_id) and not has_other_folder

    pair(_key, _key)
    pair(_identifiers, _identifiers)
    pair(_identifiers, _mailboxes)
    pair(_mailboxes, _identifiers)
    pair(_numbers, _numbers, lambda at, known_id: names_agree(people[at], known[known_id]))
    pair(_spellings, _spellings, is_namesake)
    return found


def usernames(person: Person) -> set[str]:
    """What a folder or a login could be called, in lower case."""
    return _identifiers(person) | _mailboxes(person)


def without_folders(person: Person) -> Person:
    return Person(person.key, person.name, {a for a in person.aliases if a[0] != "folder"})


def _strength(alias: tuple[str, str]) -> tuple[bool, bool, tuple[str, str]]:
    """A learner's own ids outweigh those that only say which work is theirs."""
    return alias[0] != "key", alias[0] in (*LMS_IDS, "folder"), alias


def _differ(one: Person, other: Person) -> bool:
    """Whether they have, say, two different email addresses."""

    def values(person: Person, kind: str) -> set[str]:
        return {_plain(value) for own, value in person.aliases if own == kind}

    kinds = {kind for kind, _ in one.aliases} & {kind for kind, _ in other.aliases}
    return any(values(one, k).isdisjoint(values(other, k)) for k in kinds - {*_REPEATABLE})


def _key(person: Person) -> set[str]:
    return {person.key}


def _identifiers(person: Person) -> set[str]:
    values = {value for kind, value in person.aliases if kind not in (*LMS_IDS, "id")}
    values |= {value for kind, value in person.aliases if kind == "id" and not value.isdigit()}
    return {_plain(value) for value in (person.key, *values)}


def _mailboxes(person: Person) -> set[str]:
    """What stands before the @ is often the username."""
    return {value.partition("@")[0] for value in _identifiers(person) if "@" in value}


def _numbers(person: Person) -> set[str]:
    return {_plain(value) for kind, value in person.aliases if value.isdigit() and kind != "moodle"}


def names_agree(one: Person, other: Person) -> bool:
    return not (one.name and other.name) or not _spellings(one).isdisjoint(_spellings(other))


def _spellings(person: Person) -> set[str]:
    """The name without accents and spaces, starting from each word: Canvas puts the last first."""
    spellings = set()
    for name in (person.name, person.alias("key", "folder")):
        decomposed = unicodedata.normalize("NFKD", name.casefold())
        words = re.split(r"[\s,_.]+", re.sub("[\u0300-\u036f'’()-]", "", decomposed))
        if not any(map(str.isdigit, name)):
            spellings |= {"".join(words[at:] + words[:at]) for at in range(len(words))}
    return spellings - {""}


def _plain(value: str) -> str:
    """A spreadsheet drops an id's leading zeros."""
    return value.lstrip("0") or "0" if value.isdigit() else value.casefold()
