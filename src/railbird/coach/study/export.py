"""A stored hand as files for other programs."""

from datetime import datetime
from decimal import Decimal

from railbird.coach.histories import write_phh, write_pokerstars
from railbird.coach.storage.entry import Entry
from railbird.coach.wire import Download


def exported(entry: Entry, now: datetime) -> list[Download]:
    """Its number comes from its id, so a tracker that is given it twice counts it once."""
    hand, about, number = entry.as_seen, entry.about, int(entry.id[:12], 16)
    chip, currency = Decimal(about.get("chip", 1)), about.get("currency", "")
    stars = write_pokerstars(
        hand, entry.seat, chip=chip, currency=currency, number=number, played_at=now, won=about.get("won")
    )
    files = {"phh": write_phh(hand, entry.seat), "txt": stars}
    return [Download(name=f"railbird-{entry.id[:6]}.{kind}", content=text.encode()) for kind, text in files.items()]
