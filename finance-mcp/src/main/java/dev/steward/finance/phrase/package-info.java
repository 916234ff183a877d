/** Reads everyday bookkeeping messages with code. Start at {@link dev.steward.finance.phrase.FinanceReader}. */
@NullMarked
package dev.steward.finance.phrase;

import org.jspecify.annotations.NullMarked;
