/** Turns what a bank or a wallet exports into rows. It knows nothing of the ledger. */
@NullMarked
package dev.steward.finance.statement.read;

import org.jspecify.annotations.NullMarked;
