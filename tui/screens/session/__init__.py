"""The screens that need only a client: lobby, arrival, waiting room, controls and leaving."""
