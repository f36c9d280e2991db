"""The frame that every ruleset is played in: board, players, hand, log and keys."""
