/** How a domain declares a tool, and the steps that it supplies for the gate to run. Start at {@link dev.steward.policy.tool.Tool}. */
@NullMarked
package dev.steward.policy.tool;

import org.jspecify.annotations.NullMarked;
