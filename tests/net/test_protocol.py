import re
import sys
from pathlib import Path
from typing import get_args

from passgo.net.protocol import messages as wire
from passgo.net.server import session
from tests.net.ssh.hosts import hosting
from tests.net.ssh.openssh import SshUser

MANUAL = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")


async def test_the_manuals_client_plays_a_game_to_its_end_through_openssh(tmp_path):
    (client := tmp_path / "sam.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1])
    (scenario := tmp_path / "poor.toml").write_text(
        'players = ["Ann", "Bo"]\ndice = [4, 6, 1, 2, 4, 6, 2, 3]\n'
        "[setup.Ann]\ndeeds = [8]\n[setup.Bo]\ncash = 5\n"
    )
    async with hosting(scenario=scenario) as host, SshUser(tmp_path) as ssh_user:
        await host.ann.request(wire.Auto(0, True))
        place = [
            "-F",
            str(ssh_user.config),
            "-p",
            str(host.listener.port),
            f"{host.invite}@127.0.0.1",
        ]
        await ssh_user.run([sys.executable, str(client), *place]).shows("Ann won")
    assert host.ann.view.round == 2


def test_the_manual_names_every_message_and_each_of_its_fields():
    for kind in (*get_args(wire.AnyRequest), *get_args(wire.AnyMessage)):
        name = kind.__struct_config__.tag
        row = next(line for line in MANUAL.splitlines() if re.match(rf"\|[^|]*`{name}`", line))
        assert all(f"`{field}`" in row for field in kind.__struct_fields__ if field != "id"), name
    assert all(f"`{field}`" in MANUAL for field in wire.TableInfo.__struct_fields__)


def test_every_request_has_exactly_one_handler():
    by_the_session = [wire.Hello, wire.Open, wire.Enter, wire.Leave, wire.AwaitBots]
    handled = [*by_the_session, *session._ACTIONS, *session._QUESTIONS]
    assert sorted(handled, key=str) == sorted(get_args(wire.AnyRequest), key=str)
