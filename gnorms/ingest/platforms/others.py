"""Reddit, Bluesky, Mastodon, CrowdTangle and ConvoKit."""

from collections.abc import Iterator

from gnorms.ingest.platforms.platform import Platform, Post, Record, has, joined, without_markup

_BLUESKY_POST, _BLUESKY_REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"


def _reddit(record: Record, kind: str) -> Post:
    """Comments and submissions are numbered apart, so an id needs its kind's prefix."""
    given = str(record.get("id") or "")
    return {
        "id": given and kind + given.removeprefix(kind),
        "author": record.get("author"),
        "time": record["created_utc"],
    }


def _reddit_comment(record: Record) -> Iterator[Post]:
    yield _reddit(record, "t1_") | {
        "text": record["body"],
        "reply_to": record["parent_id"],
        "repost": False,
    }


def _reddit_submission(record: Record) -> Iterator[Post]:
    text, repost = (
        joined(record["title"], record["selftext"]),
        record.get("crosspost_parent") not in (None, "", "NA"),
    )
    yield _reddit(record, "t3_") | {"text": text, "repost": repost}


def _bluesky(event: Record) -> Iterator[Post]:
    commit = event.get("commit") or {}
    kind, record = commit.get("collection"), commit.get("record") or {}
    if commit.get("operation") == "create" and kind in (_BLUESKY_POST, _BLUESKY_REPOST):
        languages = {code.split("-")[0] for code in record.get("langs") or ()}
        yield {
            "id": f"at://{event['did']}/{kind}/{commit['rkey']}",
            "author": event["did"],
            "time": record.get("createdAt") or event["time_us"],
            "text": record.get("text"),
            "repost": kind == _BLUESKY_REPOST,
            "language": languages.pop() if len(languages) == 1 else None,
            "reply_to": record["reply"]["parent"]["uri"] if record.get("reply") else None,
        }


def _mastodon(status: Record) -> Iterator[Post]:
    account, boosted = status["account"], status.get("reblog")
    yield {
        "id": status["id"],
        "author": account.get("id"),
        "handle": account.get("acct"),
        "name": account.get("display_name"),
        "time": status["created_at"],
        "text": without_markup((boosted or status)["content"] or ""),
        "repost": bool(boosted),
        "language": status.get("language"),
        "reply_to": status.get("in_reply_to_id"),
    }


def _crowdtangle(row: Record) -> Iterator[Post]:
    name = row.get("Page Name") or row.get("Group Name") or row.get("Account")
    yield {
        "id": row["URL"],
        "author": row.get("Facebook Id") or row.get("User Name") or name,
        "handle": row.get("User Name") or name,
        "name": name,
        "time": row["Post Created"],
        "text": row.get("Message", row.get("Description")),  # Instagram's has no Message
        "repost": False,
    }


def _convokit(utterance: Record) -> Iterator[Post]:
    yield {
        "id": utterance["id"],
        "author": utterance.get("speaker", utterance.get("user")),
        "time": utterance.get("timestamp"),
        "text": utterance["text"],
        "reply_to": utterance["reply-to"],
    }


PLATFORMS = (
    Platform(
        "Reddit comments", has("body", "parent_id", "created_utc"), _reddit_comment, flat=True
    ),
    Platform(
        "Reddit submissions", has("title", "selftext", "created_utc"), _reddit_submission, flat=True
    ),
    Platform("Bluesky Jetstream", has("did", "time_us"), _bluesky),
    Platform(
        "Mastodon",
        lambda record: (
            isinstance(record.get("account"), dict)
            and record.keys() >= {"id", "content", "created_at"}
        ),
        _mastodon,
    ),
    Platform("CrowdTangle", has("Post Created", "URL"), _crowdtangle, flat=True),
    Platform("ConvoKit", has("id", "text", "reply-to"), _convokit),
)
