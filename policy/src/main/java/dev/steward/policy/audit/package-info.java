/** The tamper-evident log of every call and every change of an operation's state. */
@NullMarked
package dev.steward.policy.audit;

import org.jspecify.annotations.NullMarked;
