/** Entries, money and changes to them: the vocabulary of every ledger. */
@NullMarked
package dev.steward.finance.entry;

import org.jspecify.annotations.NullMarked;
