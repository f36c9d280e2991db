"""The page in real Chromium: keyboards, gestures, links, text mode, and getting a seat back."""

from playwright.async_api import expect

from passgo.net.protocol.messages import Say
from passgo.net.web import link
from tests.net.web.chromium import PATIENCE, needs_chromium, visiting
from tests.net.web.hosts import FaultyNetwork, web_hosting

pytestmark = needs_chromium


async def test_the_page_asks_only_its_host_and_puts_the_invite_in_no_request(host):
    async with visiting() as ann:
        requests, sockets = [], []
        ann.page.on("request", lambda request: requests.append(request))
        ann.page.on("websocket", lambda socket: sockets.append(socket.url))
        await ann.sit_down(host.link)
        assert sockets == [f"ws://127.0.0.1:{host.web.port}/socket"] and len(requests) >= 3
        for request in requests:
            headers = await request.all_headers()
            assert request.url.startswith(f"{host.base}/") and "referer" not in headers
            assert host.token not in f"{request.url}{headers}"


async def test_a_desktop_takes_an_input_method_and_copies_a_link_over_plain_http(host):
    async with visiting() as ann:
        await ann.sit_down(link(f"http://game.test:{host.web.port}", host.token))
        await ann.choose("/", "Chat")
        await expect(ann.page.locator("#input-method")).to_be_focused(timeout=PATIENCE)
        devtools = await ann.page.context.new_cdp_session(ann.page)
        composing = {"text": "ni", "selectionStart": 2, "selectionEnd": 2}
        await devtools.send("Input.imeSetComposition", composing)
        await devtools.send("Input.insertText", {"text": "你好"})
        await ann.page.keyboard.press("Enter")
        await host.hears("你好")

        await host.owner.request(Say("see http://a.test/b"))
        await ann.click("a.test")
        await ann.sees("Copied", within="#toast")
        await ann.choose("/", "Chat")
        await expect(ann.page.locator("#input-method")).to_be_focused(timeout=PATIENCE)
        await ann.page.keyboard.press("Control+v")
        await ann.page.keyboard.press("Enter")
        await host.hears("http://a.test/b")


async def test_a_phone_types_only_text_scrolls_by_a_swipe_and_copies_a_wrapped_link(host):
    site = f"http://{'relay' * 6}.game.test:{host.web.port}"
    async with visiting("upright", device_scale_factor=2) as ann:
        await ann.page.goto(link(site, host.token))
        await ann.has_shown("#type.primary")
        await ann.has_shown("#compose", False)
        await ann.click("Guest")
        await expect(ann.page.locator("#composed")).to_be_focused(timeout=PATIENCE)
        await ann.page.keyboard.insert_text("Amm")
        await ann.page.fill("#composed", "Ann")  # as a phone corrects a word
        await ann.page.keyboard.press("Enter")
        await host.seats(0)
        assert host.owner.table.seats[0].name == "Ann"

        await ann.click("Roll")
        await ann.sees("Ann rolled")
        assert await ann.page.evaluate("document.activeElement.tagName") == "BODY"
        for number in range(3):
            await host.owner.request(Say(f"{'long ' * 35}end{number}"))
        await ann.stops_seeing("Ann rolled")
        x, y = await ann.place_of("end2")
        await ann.swipe(x, y - 120, down=120)
        await ann.stops_seeing("end2")

        await ann.page.keyboard.press("o")
        await ann.click("relayrelay")
        await ann.sees("Copied", within="#toast")
        base, _, token = (await ann.page.input_value("#copied")).partition("/#")
        assert base == site and host.policy.admit(token, "").table == host.game


async def test_the_seat_follows_the_guest_to_text_mode_and_to_another_tab(host):
    async with visiting() as ann:
        await ann.sit_down(host.link)
        await ann.has_title("Your turn")
        await ann.page.get_by_role("button", name="Text mode").click()
        await ann.sees("plain mode", within="role=log")
        await ann.page.reload()
        await expect(ann.page.get_by_role("textbox", name="Command")).to_be_focused(
            timeout=PATIENCE
        )
        await ann.page.keyboard.type("roll\n")
        await ann.sees("Ann rolled", within="role=log")

        second = await ann.page.context.new_page()
        await second.goto(host.link)
        await ann.has_shown("#ended")  # and so does not take the seat back
        await expect(second).to_have_title("● Your turn · passgo", timeout=PATIENCE)


async def test_the_seat_comes_back_after_a_silent_network_and_after_the_host_resumes():
    async with visiting() as ann:
        await ann.page.clock.install()
        async with web_hosting() as host, FaultyNetwork(host.web.port) as network:
            await ann.sit_down(link(network.base, host.token))
            await ann.has_title("Your turn")
            network.go_silent()
            await host.owner.request(Say("while you were away"))
            await ann.page.clock.run_for(15_000)
            await ann.sees("while you were away")
            await host.server.close()
            await ann.sees("game is saved", within="#offline")
            await host.web.close()
            async with web_hosting(resume=host.game, port=host.web.port) as again:
                await again.seats(0)
                await ann.has_shown("#offline", False)
