"""What a formula may say: its syntax, its functions and the rules for their units."""
