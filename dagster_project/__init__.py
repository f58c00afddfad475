"""The pipeline as Dagster assets, checks, schedules and sensors."""
