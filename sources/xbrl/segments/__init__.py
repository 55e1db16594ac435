"""A figure broken down by business, region or product."""
