/** What a caller is told: one shape for the device API, the command and MCP. */
@NullMarked
package dev.steward.policy.outcome;

import org.jspecify.annotations.NullMarked;
