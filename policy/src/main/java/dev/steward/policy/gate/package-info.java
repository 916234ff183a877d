/** The one way in for every tool call. Start at {@link dev.steward.policy.gate.Gate}. */
@NullMarked
package dev.steward.policy.gate;

import org.jspecify.annotations.NullMarked;
