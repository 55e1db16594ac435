"""What `ask` and `research` share: plans, answers, the model client and access to tools."""
