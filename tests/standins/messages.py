"""Reading a message's payload as a player would, and checking it against Discord's limits."""

import re

TEXT, BUTTON, ROW, GALLERY = 10, 2, 1, 12


def walk(components):
    for component in components or []:
        yield component
        yield from walk(component.get("components"))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def raw_text(payload):
    displays = [c["content"] for c in walk(payload.get("components")) if c["type"] == TEXT]
    return "\n".join(filter(None, [payload.get("content"), *displays]))


def text_of(payload):
    """Return the text as it reads on screen: without emphasis, escapes or zero-width spaces."""
    text = re.sub(r"<(/[\w -]+):\d+>", r"\1", raw_text(payload))
    return re.sub(r"\\(.)|\*|\u200b", lambda match: match[1] or "", text)


def buttons_of(payload):
    """Return the label of each button, by custom id."""
    found = (c for c in walk(payload.get("components")) if c["type"] == BUTTON)
    return {button["custom_id"]: button["label"] for button in found if "custom_id" in button}


def pictures_of(payload):
    galleries = (c for c in walk(payload.get("components")) if c["type"] == GALLERY)
    return [item for gallery in galleries for item in gallery["items"]]


def vote_ids(payload):
    return [custom_id for custom_id in buttons_of(payload) if custom_id.startswith("vote:")]


def check_limits(payload):
    components = list(walk(payload.get("components")))
    texts = [c["content"] for c in components if c["type"] == TEXT]
    custom_ids = [c["custom_id"] for c in components if "custom_id" in c]
    assert len(payload.get("content") or "") <= 2000
    assert len(components) <= 40
    assert all(texts)
    assert len("".join(texts).encode("utf-16-le")) // 2 <= 4000
    assert len(custom_ids) == len(set(custom_ids))
    assert all(1 <= len(custom_id) <= 100 for custom_id in custom_ids)
    assert all(1 <= len(c["label"]) <= 80 for c in components if c["type"] == BUTTON)
    assert all(1 <= len(c["components"]) <= 5 for c in components if c["type"] == ROW)
    assert len(str(payload.get("nonce", ""))) <= 25
    if texts or payload.get("content"):
        is_reminder = any(custom_id.endswith(":off") for custom_id in custom_ids)
        assert payload["allowed_mentions"]["parse"] == []
        is_ping = (payload.get("content") or "").startswith("<@&") and not components
        assert is_reminder or is_ping or payload["allowed_mentions"] == {"parse": []}


def check_pictures_are_named(payload):
    """Check that a request lists the file of every picture that it shows, new or kept."""
    listed = {f"attachment://{each['filename']}" for each in payload.get("attachments") or []}
    assert {picture["media"]["url"] for picture in pictures_of(payload)} <= listed
