"""A token-bucket rate limiter."""

import asyncio


class RateLimiter:
    """`rate` tokens a second, in bursts of up to as many. A rate of 0 is no limit."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left = rate
        self._counted_at = asyncio.get_running_loop().time()

    def take(self) -> bool:
        """Take a token, if there is one."""
        if not self._rate:
            return True
        now = asyncio.get_running_loop().time()
        earned = (now - self._counted_at) * self._rate
        self._left, self._counted_at = min(max(self._rate, 1), self._left + earned), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    async def wait(self) -> None:
        while not self.take():
            await asyncio.sleep(1 / self._rate)
