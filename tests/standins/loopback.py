"""A small Discord on loopback, with HTTP and a gateway, for the real `backseat run` process."""

import asyncio
import itertools
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.standins.messages import check_limits

TOKEN = "loopback.test.token"
APPLICATION, GUILD = 1000, 2000
PATIENCE = 30
EPHEMERAL = 64
MESSAGE, UPDATE = 4, 7

_BOT = {"id": str(APPLICATION), "username": "Backseat", "discriminator": "0", "avatar": None}
_TIME = "2026-01-01T00:00:00+00:00"


def _json(body, status=200):
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    channel: int
    in_dm: bool = False


@dataclass
class Exchange:
    """One interaction, and what the bot answered."""

    channel: int
    clicked: dict | None
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list = field(default_factory=list)
    files: list = field(default_factory=list)


class Loopback:
    def __init__(self):
        self.messages = {}
        self.commands = []
        self.violations = []
        self.remembers_nonces = True
        self.withholds_replies = False
        """A post succeeds, and its reply never comes."""
        self._ids = itertools.count(1 << 40)
        self._sequence = itertools.count(1)
        self._exchanges = {}
        self._socket = None
        self._changed = asyncio.Event()

    async def __aenter__(self):
        app = web.Application()
        api = {
            ("GET", "/users/@me"): self._me,
            ("GET", "/oauth2/applications/@me"): self._application,
            ("GET", "/gateway/bot"): self._gateway_address,
            ("PUT", "/applications/{id}/commands"): self._register,
            ("POST", "/interactions/{id}/{token}/callback"): self._callback,
            ("POST", "/webhooks/{id}/{token}"): self._follow_up,
            ("PATCH", "/webhooks/{id}/{token}/messages/@original"): self._edit_original,
            ("GET", "/channels/{channel}/messages"): self._history,
            ("POST", "/channels/{channel}/messages"): self._post,
            ("PATCH", "/channels/{channel}/messages/{id}"): self._edit,
        }
        for (method, path), handler in api.items():
            app.router.add_route(method, f"/api/v10{path}", handler)
        app.router.add_get("/", self._gateway)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{address}/api/v10", f"ws://{address}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def connected(self):
        return self._socket is not None

    def posts(self, channel):
        mine = (m for m in self.messages.values() if m["channel_id"] == str(channel))
        return [message for message in mine if not message["flags"] & EPHEMERAL]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                self._changed.clear()
                await self._changed.wait()
        return result

    async def command(self, person, name, **options):
        group, subcommand = name.split()
        typed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        called = {"name": subcommand, "type": 1, "options": typed}
        return await self._interact(
            person, 2, {"id": "1", "name": group, "type": 1, "options": [called]}
        )

    async def click(self, person, message, custom_id, interaction_id=None):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(person, 3, data, message, interaction_id)

    async def _interact(self, person, kind, data, message=None, interaction_id=None):
        token = f"token{next(self._ids)}"
        exchange = self._exchanges[token] = Exchange(person.channel, message)
        user = _BOT | {"id": str(person.id), "username": person.name}
        channel = {"id": str(person.channel), "type": 1, "recipients": [user]}
        where = {"user": user, "channel": channel}
        if not person.in_dm:
            member = {"user": user, "roles": [], "joined_at": _TIME, "flags": 0, "permissions": "0"}
            channel = channel | {"type": 0, "name": "trail", "position": 0}
            where = {"guild_id": str(GUILD), "member": member, "channel": channel}
        await self._dispatch(
            "INTERACTION_CREATE",
            {
                "id": str(interaction_id or next(self._ids)),
                "application_id": str(APPLICATION),
                "type": kind,
                "token": token,
                "version": 1,
                "data": data,
                "app_permissions": "274878024704",
                "attachment_size_limit": 10 << 20,
                **where,
                **({"message": message} if message else {}),
            },
        )
        await asyncio.wait_for(exchange.acknowledged.wait(), PATIENCE)
        return exchange

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        try:
            async for frame in socket:
                opcode = json.loads(frame.data)["op"] if frame.type == WSMsgType.TEXT else None
                if opcode == 1:
                    await socket.send_json({"op": 11})
                elif opcode in (2, 6):
                    self._socket = socket
                    await (self._welcome() if opcode == 2 else self._dispatch("RESUMED", {}))
                    self._changed.set()
        finally:
            self._socket = None if self._socket is socket else self._socket
            self._changed.set()
        return socket

    async def _welcome(self):
        ready = {
            "user": _BOT,
            "guilds": [{"id": str(GUILD), "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": self.gateway_url,
            "shard": [0, 1],
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await self._dispatch("READY", ready)
        await self._dispatch("GUILD_CREATE", {"id": str(GUILD), "name": "Loop", "member_count": 1})

    async def _me(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(_BOT)

    async def _application(self, _request):
        flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
        about = {"name": "Backseat", "description": "", "icon": None, "verify_key": ""}
        return _json({"id": str(APPLICATION), "owner": _BOT} | flags | about)

    async def _gateway_address(self, _request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway_url, "shards": 1, "session_start_limit": limit})

    async def _register(self, request):
        self.commands = await request.json()
        return _json([c | {"id": "1", "application_id": str(APPLICATION)} for c in self.commands])

    async def _callback(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        body = await self._read(request, exchange)
        if exchange.acknowledged.is_set():
            self.violations.append("An interaction was acknowledged twice.")
        if body["type"] == MESSAGE:
            exchange.replies.append(self._store(exchange.channel, body["data"]))
        elif body["type"] == UPDATE:
            self._change(exchange.clicked, body["data"])
        exchange.acknowledged.set()
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _follow_up(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        exchange.replies.append(self._store(exchange.channel, await self._read(request, exchange)))
        return _json(exchange.replies[-1])

    async def _edit_original(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        body = await self._read(request, exchange)
        if exchange.clicked:
            return _json(self._change(exchange.clicked, body))
        exchange.replies.append(self._store(exchange.channel, body | {"flags": EPHEMERAL}))
        return _json(exchange.replies[-1])

    async def _history(self, request):
        before = int(request.query.get("before", 1 << 63))
        older = [m for m in self.posts(request.match_info["channel"]) if int(m["id"]) < before]
        return _json(older[::-1][: int(request.query["limit"])])

    async def _post(self, request):
        body = await self._read(request)
        same = [m for m in self.messages.values() if m.get("nonce") == body["nonce"]]
        repeated = same and self.remembers_nonces and body["enforce_nonce"]
        message = same[0] if repeated else self._store(request.match_info["channel"], body)
        if self.withholds_replies:
            await asyncio.sleep(PATIENCE)
        return _json(message)

    async def _edit(self, request):
        message = self.messages[request.match_info["id"]]
        return _json(self._change(message, await self._read(request)))

    async def _read(self, request, exchange=None):
        if request.content_type == "application/json":
            body = await request.json()
        else:
            form = await request.post()
            body = json.loads(form["payload_json"])
            exchange.files += [form[name].file.read() for name in form if name != "payload_json"]
        try:
            check_limits(body.get("data") or body)
        except (AssertionError, KeyError) as error:
            self.violations.append((error, body))
        return body

    def _store(self, channel, body):
        message_id = str(next(self._ids))
        self.messages[message_id] = {
            "id": message_id,
            "channel_id": str(channel),
            "author": _BOT,
            "type": 0,
            "content": "",
            "timestamp": _TIME,
            "flags": body.get("flags", 0),
            "nonce": body.get("nonce"),
        }
        return self._change(self.messages[message_id], body)

    def _change(self, message, body):
        message.update({key: body[key] for key in ("content", "components") if body.get(key)})
        self._changed.set()
        return message
