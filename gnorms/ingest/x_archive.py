"""Who wrote the tweets of an X archive."""

import re

from gnorms.files import File, folder_of, open_text

_ACCOUNT_CHARACTERS = 100_000


def archive_owner(tweets: File) -> dict[str, str]:
    """Only account.js, beside the tweets, names them."""
    account, found = folder_of(tweets) / "account.js", {}
    if account.exists():
        with open_text(account) as stream:
            found = dict(
                re.findall(
                    r'"(accountId|username)"\s*:\s*"(\w+)"', stream.read(_ACCOUNT_CHARACTERS)
                )
            )
    return {"author": found.get("accountId", "archive owner"), "handle": found.get("username", "")}
