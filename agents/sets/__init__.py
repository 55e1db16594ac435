"""The agents as tools, a set to a module, in the form that `tools.toolbox.sets_in` reads."""
