"""The wire protocol: messages, views, framing and the rate limit."""
