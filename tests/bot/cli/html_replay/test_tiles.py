"""`replay --tiles`. Every tile that a browser loads here is served on loopback."""

import io
import re
import threading
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from bot.cli.app import replay
from bot.cli.html_replay import render_replay, tile_server
from bot.cli.html_replay.mercator import Viewport
from engine.errors import BackseatError
from engine.rules.saves import write_save
from tests.adventures import CONVOY, DELVE, INQUIRY
from tests.bot.cli.html_replay.saves import HOSTILE, unfinished
from tests.standins.in_process import backseat_in_process
from tests.standins.process import CLOSED_ADDRESS

TEMPLATE = f"http://{CLOSED_ADDRESS}/{{z}}/{{x}}/{{y}}.png"
MAGENTA = (255, 0, 255)


@pytest.fixture
def served():
    """The address of a server with magenta tiles under /tiles, and the paths it was asked for."""
    png, paths = io.BytesIO(), []
    Image.new("RGB", (256, 256), MAGENTA).save(png, "PNG")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            if not self.path.startswith("/tiles/"):
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "image/png")
            self.end_headers()
            self.wfile.write(png.getvalue())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", paths
        server.shutdown()


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("", "must begin with https://"),
        ("javascript:{z}{x}{y}", "must begin with https://"),
        ("https://tiles.example.org/{z}/{x}.png", "lacks {y}"),
        ("https://tiles.example.org/#{z}/{x}/{y}", "lacks {z}"),
        ("https://tiles.example.org/{z}/{x}/{y}{r}", "cannot be filled in"),
        ("https://tiles.example.org/{z}/{x}/{y}}", "cannot be filled in"),
        ('https://tiles.example.org/{z}/{x}/{y}">', "an address cannot hold"),
        ("https://tiles.example.org;img-src/{z}/{x}/{y}", "needs a host's name"),
        ("https://tiles.example.org:port/{z}/{x}/{y}", "cannot be read"),
        ("https://me@tiles.example.org/{z}/{x}/{y}", "has a user name"),
        ("https://basemap.nationalmap.gov/tile/{z}/{x}/{y}", "it takes {z}/{y}/{x}"),
    ],
)
def test_a_bad_template_is_refused_with_its_cause_and_an_example(template, cause):
    with pytest.raises(BackseatError, match=f"{re.escape(cause)}.*a template such as"):
        tile_server(template)


def test_a_known_server_is_credited_by_its_name_or_by_its_template():
    usgs = tile_server("usgs")
    assert "U.S. Geological Survey" in usgs.credit
    assert tile_server(usgs.template) == usgs
    assert usgs.url(7, 26, 47).endswith("/7/47/26")
    assert "OpenStreetMap" in tile_server("https://{s}.tile.openstreetmap.org/{z}/{x}/{y}").credit


def test_a_credit_is_never_markup():
    html = render_replay(unfinished(CONVOY), tiles=tile_server(TEMPLATE, HOSTILE))
    assert HOSTILE not in html
    assert HOSTILE in unescape(html)


def test_a_place_lies_on_its_own_tile():
    """Four tiles meet where the equator crosses the meridian of Greenwich."""
    view = Viewport.around([(-1, -1), (2, 3)])
    [tile] = [each for each in view.tiles() if each.column == each.row == 2 ** (each.zoom - 1)]
    assert view(0, 0) == pytest.approx((tile.left, tile.top))
    # In Web Mercator, this latitude is a quarter of the world's height from the equator.
    assert view(0, 0)[1] - view(66.51326, 0)[1] == pytest.approx(view.world_size / 4)


@pytest.mark.parametrize(
    "places", [[(10, 179), (11, -179)], [(5, 5), (5, 5)], [(90, 0), (-90, 170)]]
)
def test_any_route_fits_the_picture_with_a_few_tiles_that_exist(places):
    view = Viewport.around(places)
    assert all(0 < x < 800 and 0 < y < view.height for x, y in (view(*at) for at in places))
    assert 1 <= len(view.tiles()) <= 15
    assert all(0 <= n < 2**tile.zoom for tile in view.tiles() for n in (tile.column, tile.row))


@pytest.mark.parametrize("pack", [INQUIRY, DELVE], ids=["inquiry", "delve"])
def test_a_game_without_coordinates_refuses_tiles_and_writes_no_page(tmp_path, pack):
    save = tmp_path / "run.json"
    save.write_bytes(write_save(unfinished(pack)))
    with pytest.raises(BackseatError, match="needs a route with latitudes and longitudes"):
        replay(save, html=tmp_path / "run.html", tiles=TEMPLATE)
    assert list(tmp_path.iterdir()) == [save]


def test_a_flag_without_the_one_that_it_needs_is_refused(tmp_path):
    with pytest.raises(BackseatError, match="--tiles needs --html"):
        replay(tmp_path / "run.json", tiles=TEMPLATE)
    with pytest.raises(BackseatError, match="--tiles-credit needs --tiles"):
        replay(tmp_path / "run.json", html=tmp_path / "run.html", tiles_credit="Ours")


@pytest.mark.slow
def test_the_browser_and_not_the_command_loads_the_tiles_and_shows_them(tmp_path, served, visit):
    address, paths = served
    (tmp_path / "run.json").write_bytes(write_save(unfinished(CONVOY)))
    template = address + "/tiles/{z}/{x}/{y}.png?a=1&b=2"
    result = backseat_in_process(
        tmp_path, "replay", "run.json", "--html", "out.html", "--tiles", template
    )
    assert (result.returncode, result.stdout, paths) == (0, "", [])
    assert "--tiles-credit" in result.stderr

    page, requests = visit((tmp_path / "out.html").read_text(encoding="utf-8"))
    assert "/tiles/6/13/24.png?a=1&b=2" in paths  # The Farm, at 40° N and 105° W, is on this tile.
    assert sorted(requests) == sorted(address + path for path in paths)
    expect(page.locator("figcaption")).to_contain_text("Map tiles from 127.0.0.1")
    expect(page.locator("#tiles-missing")).to_be_hidden()
    picture = Image.open(io.BytesIO(page.locator("figure svg").screenshot())).convert("RGB")
    area = picture.width * picture.height
    count, commonest = max(picture.getcolors(area))
    assert commonest == MAGENTA
    assert 0.6 * area < count < 0.97 * area


@pytest.mark.slow
def test_when_tiles_do_not_load_the_page_says_so_and_keeps_the_route(served, visit):
    server = tile_server(served[0] + "/gone/{z}/{x}/{y}.png", "Our own tiles")
    page, _ = visit(render_replay(unfinished(CONVOY), tiles=server))
    expect(page.get_by_text("Some map tiles did not load.")).to_be_visible()
    expect(page.get_by_text("Our own tiles")).to_be_visible()
    expect(page.locator("#traveller")).to_be_visible()
