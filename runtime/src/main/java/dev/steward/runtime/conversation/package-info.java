/** The agent loop: a message is read by code, stored, and then acted on through MCP like any host's call. */
@NullMarked
package dev.steward.runtime.conversation;

import org.jspecify.annotations.NullMarked;
