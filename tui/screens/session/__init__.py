"""The screens of a connected client, other than the table, and the router between them."""
