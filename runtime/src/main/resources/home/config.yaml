# Steward's settings. Each is also an environment variable, which wins: port is STEWARD_PORT.
# They are read at start. docs/configuration.md lists them all.

# port: 8045
# ask_scope: false
# categories: [dining, groceries, transport, housing, other, Pets]

# A model is optional. It gets only the messages that Steward cannot read by itself.
# model_name: glm-4.7
# model_key: …
