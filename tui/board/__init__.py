"""The widgets that every ruleset is shown in: board, players, hand, log and footer."""
