/** Budgets and savings goals, and how the ledger stands against them. */
@NullMarked
package dev.steward.finance.budget;

import org.jspecify.annotations.NullMarked;
