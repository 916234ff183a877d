/** An operation is one write, from the moment it is recorded to its final state. */
@NullMarked
package dev.steward.policy.operation;

import org.jspecify.annotations.NullMarked;
