"""Times as instructors type and read them."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from grader.core.errors import UserError

_YEARS = range(1971, 3000)


def zone_named(name: str) -> str:
    known = {zone.casefold(): zone for zone in available_timezones()}
    zone = known.get(name.strip().replace(" ", "_").casefold(), "")
    # "EST" and its like are fixed offsets, which would be an hour out for half of the year.
    if "/" not in zone and zone != "UTC":
        raise UserError(f"{name!r} is not a time zone. Name one like Europe/London, or UTC.")
    return zone


def parse_time(text: str, zone: str | None) -> float:
    """An ISO date or time, in `zone` unless it has an offset. A day lasts to its last second."""
    moment = _moment(text)
    if moment.tzinfo:
        return moment.timestamp()
    if zone is None:
        raise UserError(f"Say which time zone {text} is in, as in --zone Europe/London.")
    first, second = (moment.replace(tzinfo=ZoneInfo(zone), fold=f).timestamp() for f in (0, 1))
    if first != second:
        raise UserError(
            f"The clocks change in {zone} at {text}, so that time comes twice or never. "
            "Choose another, or add an offset such as +01:00."
        )
    return first


def zone_of_offset(text: str) -> str:
    """A zone for a time that was given with an offset alone."""
    hours = (_moment(text).utcoffset() or timedelta()) / timedelta(hours=1)
    if not (hours.is_integer() and -12 <= hours <= 14):
        raise UserError("Name the time zone too, as in --zone Asia/Kolkata.")
    # These zones' signs are the reverse of an offset's.
    return f"Etc/GMT{-int(hours):+d}" if hours else "UTC"


def days_after(seconds: float, days: float, zone: str) -> float:
    """The same time by the clock, even if the clocks change in between."""
    return (datetime.fromtimestamp(seconds, ZoneInfo(zone)) + timedelta(days)).timestamp()


def show_time(seconds: float, zone: str) -> str:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone)).strftime("%Y-%m-%d %H:%M %Z")


def wall_time(text: str) -> float | None:
    """An LMS's local time, as if it were UTC. None if it is spelt in a way that is not known."""
    words = re.sub(r"^[A-Za-z]+day,", "", text).replace(",", " ").replace(".", "")
    words = re.sub(r"\b([A-Za-z]{3})[a-z]+", r"\1", " ".join(words.split()))
    # A file's name cannot hold the colon: Brightspace writes 1:05 as 105.
    words = re.sub(r" (\d?\d)[:_]?(\d\d) ?([AP]M)?$", r" \1:\2\3", words.upper())
    spellings = [
        f"{day} {hour}"
        for day in ("%b %d %Y", "%d %b %Y", "%Y-%m-%d")
        for hour in ("%I:%M%p", "%H:%M")
    ]
    for spelling in ("%Y-%m-%d-%H-%M-%S", *spellings):
        try:
            moment = datetime.strptime(words, spelling).replace(tzinfo=UTC)
        except ValueError:
            continue
        return moment.timestamp() if moment.year in _YEARS else None
    return None


def _moment(text: str) -> datetime:
    spelt = re.sub(r"^(\d{4})[/.](\d\d)[/.]", r"\1-\2-", " ".join(text.upper().split()))
    spelt = re.sub(r"^\d{4}-\d\d-\d\d$", r"\g<0> 23:59", re.sub(r" ?UTC$", "Z", spelt))
    spelt = re.sub(r"(?<=[ T])(\d):", r"0\1:", re.sub(r"(?<=[ T]23:59)(?!:)", ":59", spelt))
    try:
        moment = datetime.fromisoformat(spelt)
        if moment.year not in _YEARS or ":" not in spelt:
            raise ValueError
    except ValueError:
        raise UserError(
            f"Cannot read {text!r} as a time. Write the year first, with a 24-hour clock: "
            "2027-01-31 17:00."
        ) from None
    return moment
