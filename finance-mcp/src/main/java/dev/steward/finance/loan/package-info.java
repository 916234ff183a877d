/** Money lent and borrowed. */
@NullMarked
package dev.steward.finance.loan;

import org.jspecify.annotations.NullMarked;
