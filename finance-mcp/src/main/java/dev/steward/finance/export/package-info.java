/** The ledger as a file for other programs. */
@NullMarked
package dev.steward.finance.export;

import org.jspecify.annotations.NullMarked;
