"""Reading a message's payload as a player would, and holding it to Discord's limits."""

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
    """As it reads on screen: no bold marks, no escapes and no zero-width spaces."""
    return re.sub(r"\\(.)|\*\*|\u200b", lambda match: match[1] or "", raw_text(payload))


def buttons_of(payload):
    """Labels by custom id."""
    found = (c for c in walk(payload.get("components")) if c["type"] == BUTTON)
    return {button["custom_id"]: button["label"] for button in found if "custom_id" in button}


def pictures_of(payload):
    galleries = (c for c in walk(payload.get("components")) if c["type"] == GALLERY)
    return [item for gallery in galleries for item in gallery["items"]]


def vote_ids(payload):
    return [control for control in buttons_of(payload) if control.startswith("vote:")]


def check_limits(payload):
    components = list(walk(payload.get("components")))
    texts = [c["content"] for c in components if c["type"] == TEXT]
    controls = [c["custom_id"] for c in components if "custom_id" in c]
    assert len(payload.get("content") or "") <= 2000
    assert len(components) <= 40
    assert all(texts)
    assert len("".join(texts).encode("utf-16-le")) // 2 <= 4000
    assert len(controls) == len(set(controls))
    assert all(1 <= len(control) <= 100 for control in controls)
    assert all(1 <= len(c["label"]) <= 80 for c in components if c["type"] == BUTTON)
    assert all(1 <= len(c["components"]) <= 5 for c in components if c["type"] == ROW)
    assert len(str(payload.get("nonce", ""))) <= 25
    if texts or payload.get("content"):
        is_reminder = any(control.endswith(":off") for control in controls)
        assert payload["allowed_mentions"]["parse"] == []
        assert is_reminder or payload["allowed_mentions"] == {"parse": []}
