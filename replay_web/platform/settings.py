"""What the host chooses, by flag or environment variable."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from replay_web.platform.processes import count_cores
from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message


@dataclass(frozen=True)
class Settings:
    data: Path
    #: None for SQLite in the data folder.
    database_url: str | None = None
    #: How many reverse proxies stand in front, and so may set X-Forwarded headers.
    proxies: int = 0
    #: The most processes for requests, and as many again for slow ones.
    workers: int = 1
    #: The server's address on its network, for links that are made at localhost.
    network_origin: str | None = None
    #: How many bytes each visitor may store. None for no limit.
    quota: int | None = limits.QUOTA_BYTES

    @classmethod
    def from_environment(cls, data: Path | None = None) -> "Settings":
        proxies = os.environ.get("HUAPAI_PROXIES") or "0"
        if not proxies.isdecimal():
            raise UnreadableError(Message("HUAPAI_PROXIES should be a number, such as 1."))
        workers = os.environ.get("HUAPAI_WORKERS") or str(count_cores())
        if not workers.isdecimal() or int(workers) < 1:
            raise UnreadableError(Message("HUAPAI_WORKERS should be a number, such as 4."))
        return cls(
            data=Path(data or os.environ.get("HUAPAI_DATA") or user_data_path("huapai")).absolute(),
            database_url=os.environ.get("HUAPAI_DATABASE_URL") or None,
            proxies=int(proxies),
            workers=int(workers),
            quota=_quota_from_environment(),
        )


def _quota_from_environment() -> int | None:
    megabytes = os.environ.get("HUAPAI_QUOTA_MB")
    if not megabytes:
        return limits.QUOTA_BYTES
    # Twelve digits of megabytes still fit a database's 64-bit integer.
    if not megabytes.isdecimal() or len(megabytes) > 12:
        raise UnreadableError(
            Message("HUAPAI_QUOTA_MB should be a whole number, such as 500, or 0 for no quota.")
        )
    return int(megabytes) * limits.MIB or None
