# Steward's settings. Each is also an environment variable, which wins: port is STEWARD_PORT.
# They are read at start. docs/configuration.md lists them all.

# port: 8045
# ask_scope: false
# categories: [dining, groceries, transport, housing, other, Pets]
