/** The finance domain. {@link dev.steward.finance.Finance} declares its tools. */
@NullMarked
package dev.steward.finance;

import org.jspecify.annotations.NullMarked;
