"""Reverse tunnels, by which friends reach a host that accepts no connection from outside."""
