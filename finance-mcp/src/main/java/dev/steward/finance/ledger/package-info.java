/** What every ledger shares, and the local one. */
@NullMarked
package dev.steward.finance.ledger;

import org.jspecify.annotations.NullMarked;
