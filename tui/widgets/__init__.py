"""How everything looks: colours, styled text, filters for plain terminals, dialogs and buttons."""
