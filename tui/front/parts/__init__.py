"""The menus, fields and pages that the screens around the table are made of."""
