"""Invites and rejoin codes: short words that are easy to read aloud."""

import secrets

from passgo.net.saves.invite_words import bare_word

ANY_NAME = "play"  # the user name shown when the server needs no invite

# 256 words, so each carries 8 bits.
WORDS = """
acorn actor album amber angel ankle apple apron arrow atlas bacon badge bagel baker banjo barn
basil bench bike bingo bird blue boat book boot box brick brook broom brush bunny bus
cabin cake camel camp candy canoe cargo cat chair chalk chess chief city cliff clock cloud
clown coach cobra cocoa comet coral corn cow crab crane crown cube cup daisy dance delta
desk dime disco dish dog doll donut door dove dream drum duck eagle earth echo egg
elbow elf elk fairy farm fence fern field fig film fish flag flute fog fork fox
frog fruit fudge game garden gecko ghost giant gift globe glove goat gold golf goose grape
grass green gull harp hat hawk hazel hedge hero hill hippo honey hook hotel house igloo
ink iron ivy jam jazz jeep jelly jet judge juice kayak king kite kiwi koala lake
lamb lamp laser lava leaf lemon lily lime lion lodge lucky lunch magic mango map maple
melon milk mint moon moss moth motor mouse mug music nest night noble north nurse nut
oak oasis ocean olive onion opera orbit otter oven owl panda paper park pasta peach pearl
pen piano pilot pine pink pizza plum poem pond pony poppy puppy queen quilt radio raft
raven rice river robin robot rock rope ruby salad salt sand scarf shark sheep shell ship
silk sky sled snail snow soap sofa soup spoon star stone storm sugar swan table taxi
tent tiger toast torch tower train tree tulip uncle van violin wagon water wolf yarn zebra
""".split()  # noqa: SIM905


def new_invite() -> str:
    return _words(4)


def new_code() -> str:
    """A rejoin code. It is longer than an invite, since a server has many to guess at."""
    return _words(5)


def same_word(one: str, other: str) -> bool:
    """Whether two invites or codes match, whatever their letter case and separators."""
    return bool(bare := bare_word(one)) and secrets.compare_digest(bare, bare_word(other))


def _words(count: int) -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(count))
