/** The tools that look ahead: budgets, goals and recurring entries. */
@NullMarked
package dev.steward.finance.planning;

import org.jspecify.annotations.NullMarked;
