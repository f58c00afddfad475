"""The analyses of narratives: `.sql` files that run as they stand, and the functions that filter them."""
