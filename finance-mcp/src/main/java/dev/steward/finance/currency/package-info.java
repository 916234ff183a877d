/** Trips, and turning a foreign amount into the ledger's currency. */
@NullMarked
package dev.steward.finance.currency;

import org.jspecify.annotations.NullMarked;
