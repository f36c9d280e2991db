"""The title screen and the pages that it opens. A guest never sees them."""
