"""Entities: which agent and patient phrases stand for the same thing."""
