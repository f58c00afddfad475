"""Tables, views, migrations and the database helpers that every stage shares."""
