"""What the tags of a filing imply about lines that have no tag: that one is zero, or what it comes to."""
