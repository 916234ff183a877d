/** The planners of the tools that add, correct and remove entries. */
@NullMarked
package dev.steward.finance.bookkeeping;

import org.jspecify.annotations.NullMarked;
